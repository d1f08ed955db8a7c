//! Reads and changes blocks, and has the front end judge each change.

use manglescope_protocol::analysis::{Analysis, Analyze, ReadAs};
use manglescope_protocol::builder::{
    Access, Block, Blocks, Bytes, Edit, EditBlocks, Edited, ListOffers, Offer, Offers, Path, Place,
    Sheet, Slot, StartDeclaration, paths,
};

use super::Session;
use super::alignment::Aligned;
use super::analysis::{analyze, variant_in};
use crate::blocks::{self, Change};
use crate::{Language, Options};

/// How many entities from the one in focus on are tried, since a class, say, has no blocks.
const MOST_TRIED: usize = 4;

/// `rows` begin with the entity in focus.
pub(super) fn blocks(request: &Analyze, rows: &[Aligned], variants: &[usize]) -> Blocks {
    let found = rows.iter().take(MOST_TRIED).enumerate().find_map(|(index, row)| {
        let sheet = blocks::Sheet::read(&request.text, row.first.span.start, request.language)?;
        let variants = if index == 0 { variants } else { &[] };
        (!sheet.is_neighbour_of(&row.first.name)).then_some((sheet, row, variants))
    });
    let bytes = |pane: usize| {
        let (sheet, row, variants) = found.as_ref()?;
        let entity = row.panes[pane]?;
        let symbol = entity.symbols.get(variant_in(entity, variants, pane))?;
        let contributions = blocks::contributions(&sheet.root, &symbol.text, &symbol.links);
        Some(Bytes { symbol: symbol.text.clone(), contributions })
    };
    let starters = blocks::starters(&request.text, request.language);
    Blocks {
        starters: starters.iter().map(|(label, _)| (*label).to_owned()).collect(),
        sheet: found.as_ref().map(|(own, ..)| sheet(own)),
        bytes: (0..request.for_source.len()).map(bytes).collect(),
    }
}

pub(super) fn list_offers(_: &mut Session, request: ListOffers) -> Offers {
    let ListOffers { place, slot, query } = request;
    let Ok(sheet) = read(&place) else { return Offers::default() };
    let offer = |own: blocks::Offer| Offer {
        group: own.group.into(),
        label: own.label,
        code: own.code,
        refusal: own.refusal.map(Into::into),
        is_on: own.is_on,
    };
    let is_allowed = |edit: &Edit| {
        let change = change_for(&sheet, &place.path, edit.clone());
        slot == Slot::Type && change.is_ok_and(|(path, change)| sheet.allows(&path, &change))
    };
    let edits = [Edit::Remove, Edit::Shift { forward: false }, Edit::Shift { forward: true }];
    Offers {
        offers: sheet.offers(&place.path, slot, &query).into_iter().map(offer).collect(),
        edits: edits.into_iter().filter(is_allowed).collect(),
    }
}

pub(super) fn edit(session: &mut Session, request: EditBlocks) -> Result<Edited, String> {
    let EditBlocks { place, edit, panes, entity } = request;
    let old = read(&place)?;
    let (path, change) = change_for(&old, &place.path, edit)?;
    let edited = old.apply(&path, &change)?;
    let source = edited.sheet.source();

    let known = analysis(session, &place.source, place.language, &panes, entity).errors;
    let new = analysis(session, source, place.language, &panes, entity);
    let mut errors = new.errors.iter().map(|error| &error.message);
    if let Some(error) = errors.find(|&error| known.iter().all(|old| old.message != *error)) {
        let advice = ". Its class and its definition both declare it, and blocks change only one: change both in the text";
        return Err(error.clone() + if old.is_defined_apart() { advice } else { "" });
    }
    let entity = new.entity_at(source, edited.sheet.landmark()).ok_or_else(|| {
        let error = new.panes.iter().flat_map(|pane| &pane.errors).next();
        error.map_or("that would leave no symbol to show".to_owned(), |error| error.message.clone())
    })?;
    Ok(Edited {
        source: source.to_owned(),
        entity,
        sheet: Some(sheet(&edited.sheet)),
        focus: edited.focus,
    })
}

pub(super) fn start(session: &mut Session, request: StartDeclaration) -> Result<Edited, String> {
    let StartDeclaration { source, language, starter, panes } = request;
    let starters = blocks::starters(&source, language);
    let (_, make) = starters.get(starter).ok_or("this language has no such declaration")?;
    let (source, start) = make();
    let analysis = analysis(session, &source, language, &panes, 0);
    let entity = analysis
        .entity_at(&source, start)
        .ok_or("mend the source first: nothing after its error can be read")?;
    let own = blocks::Sheet::read(&source, analysis.entities[entity].span.start, language);
    // A Numba function's name comes after that of its module.
    let focus = paths::name_part(usize::from(language == Language::Numba));
    Ok(Edited { source, entity, sheet: own.as_ref().map(sheet), focus })
}

fn read(place: &Place) -> Result<blocks::Sheet, &'static str> {
    let can_read = place.source.is_char_boundary(place.start);
    let sheet = can_read.then(|| blocks::Sheet::read(&place.source, place.start, place.language));
    let sheet = sheet.flatten().filter(|sheet| sheet.root.at(&place.path).is_some());
    sheet.ok_or("the source has no such block")
}

fn change_for(
    sheet: &blocks::Sheet,
    path: &[usize],
    edit: Edit,
) -> Result<(Path, Change), &'static str> {
    let change = match edit {
        Edit::Choose { slot, query, offer } => {
            let is_wanted = |own: &blocks::Offer| {
                offer
                    .as_ref()
                    .is_none_or(|(group, label)| own.group == group && own.label == *label)
            };
            let chosen = sheet.offers(path, slot, &query).into_iter().find(is_wanted);
            return chosen.map(|own| (own.path, own.change)).ok_or("nothing matches that");
        }
        Edit::Add => {
            Change::Append(sheet.root.at(path).map(|list| sheet.new_item(list)).unwrap_or_default())
        }
        Edit::Rename(text) => Change::Rename(text),
        Edit::Toggle(word) => Change::Toggle(word),
        Edit::Remove => Change::Remove,
        Edit::Shift { forward } => Change::Shift { forward },
        Edit::AddModule => Change::Enclose("namespace"),
        Edit::Access(access) => Change::Access(access.keyword()),
        Edit::DeviceLambda => Change::DeviceLambda,
    };
    Ok((path.to_vec(), change))
}

fn analysis(
    session: &mut Session,
    source: &str,
    language: Language,
    panes: &[Options],
    entity: usize,
) -> Analysis {
    let request = Analyze {
        text: source.to_owned(),
        language,
        read_as: Some(ReadAs::Source),
        for_source: panes.to_vec(),
        entity,
        ..Analyze::default()
    };
    analyze(session, request)
}

fn sheet(own: &blocks::Sheet) -> Sheet {
    Sheet {
        root: block(&own.root),
        start: own.start,
        language: own.language(),
        sentence: own.sentence(),
        has_result: own.has_result(),
        has_ordinary_name: own.has_ordinary_name(),
        access: Access::ALL.into_iter().find(|access| Some(access.keyword()) == own.access()),
    }
}

fn block(own: &blocks::Block) -> Block {
    Block {
        kind: own.kind,
        text: own.text.clone(),
        words: own.words.clone(),
        children: own.children.iter().map(block).collect(),
        anchor: own.anchor.clone(),
        label: own.label().into(),
        unit: own.unit().into(),
        remainder: own.remainder().into(),
        is_layer: own.is_layer(),
        is_qualifier: own.is_qualifier(),
    }
}
