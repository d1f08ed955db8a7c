//! What holds of whatever the builder builds.

use std::io::Write;
use std::process::{Command, Stdio};

use manglescope_protocol::builder::OpenSymbol;
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

use super::sheet::Edited;
use super::*;
use crate::{Entity, Language, Options, Scheme, Session};

fn runner(cases: u32) -> TestRunner {
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(7), None);
    TestRunner::new(ProptestConfig {
        cases,
        rng_seed,
        failure_persistence,
        ..ProptestConfig::default()
    })
}

fn all_paths(block: &Block, path: &mut Path, found: &mut Vec<Path>) {
    found.push(path.clone());
    for (index, child) in block.children.iter().enumerate() {
        path.push(index);
        all_paths(child, path, found);
        path.pop();
    }
}

/// One thing that the page lets a user do at a block.
fn some_change(sheet: &Sheet, [place, kind, choice]: [usize; 3]) -> Option<(Path, Change)> {
    let (root, mut found) = (&sheet.root, Vec::new());
    all_paths(root, &mut Vec::new(), &mut found);
    let path = found.swap_remove(place % found.len());
    let (block, parent) = (root.at(&path)?, root.at(&path[..path.len().saturating_sub(1)])?);
    let is_declared = !sheet.language().is_sycl();
    let in_name = is_declared && paths::is_name_part(&path);
    let is_own_function = path.len() <= 2 && block.kind == Kind::Function;
    let slot = match block.kind {
        Kind::Sheet if is_declared => Slot::Scope,
        Kind::Declaration | Kind::Signature => Slot::Traits,
        Kind::Head if parent.kind == Kind::Sheet || !parent.has("namespace") => Slot::Head,
        Kind::Scope | Kind::TemplateParameter => return Some((path, Change::Remove)),
        Kind::Function if is_own_function || kind % 2 == 0 => {
            return Some((path, Change::Append(sheet.new_item(block))));
        }
        _ if in_name && path[2] + 1 == parent.children.len() => Slot::Name,
        Kind::Value if parent.is_layer() => {
            return Some((path, Change::Rename((choice % 4 + 1).pow(2).to_string())));
        }
        Kind::Absent | Kind::Parameter | Kind::Nested | Kind::Sheet | Kind::Head => return None,
        _ if in_name || kind % 9 == 0 => return Some((path, Change::Remove)),
        _ if kind % 9 == 1 => return Some((path, Change::Shift { forward: choice % 2 == 0 })),
        _ => Slot::Type,
    };
    let mut offers =
        sheet.offers(&path, slot, if kind % 3 > 0 && slot == Slot::Type { "Wrap in" } else { "" });
    offers.retain(|offer| offer.group != "As typed");
    let offer = offers.swap_remove(choice.checked_rem(offers.len())?);
    Some((offer.path, offer.change))
}

/// Builds a source by making changes, each of which must read back as the blocks that it made.
fn build(language: Language, start: usize, steps: &[[usize; 3]]) -> Sheet {
    let starters = starters("", language);
    let (source, start) = starters[start % starters.len()].1();
    let mut sheet = Sheet::read(&source, start, language).unwrap();
    for &step in steps {
        let Some((path, change)) = some_change(&sheet, step) else { continue };
        let Ok(Edited { sheet: new, .. }) = sheet.apply(&path, &change).inspect_err(|reason| {
            assert!(!reason.contains("read back"), "{}: {change:?} at {path:?}", sheet.source())
        }) else {
            continue;
        };
        let is_textual = matches!(change, Change::Enclose(_))
            || sheet.root.at(&path).unwrap().kind == Kind::Scope;
        assert!(
            is_textual || new.root == sheet.changed(&path, &change).unwrap().0,
            "{}",
            new.source()
        );
        sheet = new;
    }
    sheet
}

#[test]
fn builder_to_text_to_builder_is_the_identity() {
    let languages = prop::sample::select(
        &[
            Language::Cxx,
            Language::Cxx,
            Language::Cxx,
            Language::OpenCl,
            Language::Numba,
            Language::SyclHost,
        ][..],
    );
    let steps = prop::collection::vec(prop::array::uniform3(0..10_000usize), 1..60);
    let property = |(language, start, steps): (Language, usize, Vec<_>)| {
        let sheet = build(language, start, &steps);
        prop_assert!(sheet.sentence().ends_with('.'));
        Ok(())
    };
    runner(200).run(&(languages, 0..2usize, steps), property).unwrap();
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, cases: 2000, ..ProptestConfig::default() })]

    #[test]
    fn no_text_makes_the_reader_panic(text in r"(struct A \{|namespace |void |f|A|\(|\(|\)|\)|\*|&|::|<|>|,|\[|\]|\.\.\.|const |operator|using |typedef |class |template |= |/\*é\*/|#|\n|\}|;|__attribute__|-> |~){0,14}", start in 0..12usize) {
        for language in [Language::Cxx, Language::Numba, Language::SyclHost] {
            if let Some(sheet) = Sheet::read(&text, start, language) {
                sheet.sentence();
                drop(sheet.apply(&paths::scope(0), &Change::Rename("B".into())));
                (0..40).filter_map(|place| some_change(&sheet, [place, 0, place])).for_each(|(path, change)| drop(sheet.apply(&path, &change)));
            }
        }
    }
}

/// A sheet's function, if its source has no error.
fn entity(session: &mut Session, sheet: &Sheet, options: &Options) -> Option<Entity> {
    let mangled = session.mangle(sheet.source(), options);
    let around = mangled.entities.into_iter().filter(|own| own.span.contains(&sheet.landmark()));
    around.min_by_key(|own| own.span.len()).filter(|_| mangled.errors.is_empty())
}

fn can_open(source: &str, symbol: &str) -> bool {
    let is_opaque = Scheme::of(symbol).is_none() || symbol.starts_with("??@");
    // MSVC's scheme shows neither the ends of two packs nor every address space.
    let is_lossy =
        symbol.contains("$$Z") || symbol.starts_with('?') && source.contains("address_space");
    // The front end lets an undeclared name be both a class and a template.
    let is_ill_formed = source.matches("Box").count() != source.matches("Box<").count();
    !is_opaque && !is_lossy && !is_ill_formed
}

/// Builds a function, opens its symbol, and adds a parameter to both. `check` is given the target,
/// the opened source after that, and its function.
fn built_and_opened(cases: u32, check: impl Fn(&str, &str, &Entity)) {
    let targets =
        ["x86_64-linux-gnu", "arm64-apple-macos", "x86_64-pc-windows-msvc", "i686-pc-windows-msvc"];
    let steps = prop::collection::vec(prop::array::uniform3(0..10_000usize), 1..40);
    let session = std::cell::RefCell::new(Session::new());
    let symbol_of = |entity: &Entity| entity.symbols[0].text.clone();
    let property = |(target, steps): (&str, Vec<_>)| {
        let (session, built) = (&mut *session.borrow_mut(), build(Language::Cxx, 0, &steps));
        let options = Options::for_target(target).unwrap();
        let symbol = entity(session, &built, &options).as_ref().map(symbol_of);
        let symbol = symbol.filter(|symbol| can_open(built.source(), symbol));
        let Some(symbol) = symbol else { return Ok(()) };
        let opening = session.ask(OpenSymbol { symbol: symbol.clone(), options: options.clone() });
        let Some(opening) = opening.filter(|own| own.differs.is_none()) else {
            return Err(TestCaseError::fail(format!("{symbol} of {}", built.source())));
        };
        let start =
            session.mangle(&opening.source, &opening.options).entities[opening.entity].span.start;
        let opened = Sheet::read(&opening.source, start, Language::Cxx).unwrap();
        let add = Change::Append(Block::parameter(Block::leaf(Kind::Name, "bool")));
        if let [Ok(built), Ok(opened)] = [built, opened].map(|own| own.apply(paths::FUNCTION, &add))
        {
            let wanted = entity(session, &built.sheet, &options);
            let given = entity(session, &opened.sheet, &opening.options);
            let source = opened.sheet.source();
            prop_assert_eq!(
                wanted.as_ref().map(symbol_of),
                given.as_ref().map(symbol_of),
                "{}",
                source
            );
            given.inspect(|given| check(target, source, given));
        }
        Ok(())
    };
    runner(cases).run(&(prop::sample::select(targets.to_vec()), steps), property).unwrap();
}

#[test]
fn a_symbol_that_was_built_opens_as_itself_and_changes_as_its_source_does() {
    built_and_opened(200, |_, _, _| {});
}

#[test]
#[ignore = "needs clang++-22"]
fn an_opened_symbol_changes_as_clang_says() {
    built_and_opened(300, |target, source, entity| {
        // Clang is given no headers, and names a template's specialization only once it is used.
        let is_template = source.contains("template <");
        let cannot_be_named = entity.symbols[0].label.ends_with("structor")
            || source.contains("... Ts,")
            || entity.name.contains('…');
        if source.contains("std::") || is_template && cannot_be_named {
            return;
        }
        let usage = format!("using Usage = decltype(&{});", entity.name);
        let source = [source, if is_template { &usage } else { "" }].concat();
        let mut clang = Command::new("clang++-22");
        clang.args(["-std=c++20", "-fsyntax-only", "-fno-access-control", "-w", "-xc++", "-"]);
        clang.args(["-Xclang", "-ast-dump=json", "-target", target]);
        let mut clang = clang.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        clang.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
        let tree = String::from_utf8(clang.wait_with_output().unwrap().stdout).unwrap();
        let is_there = |own: &crate::Symbol| tree.contains(&format!("{}\"", own.text));
        assert!(entity.symbols.iter().any(is_there), "{target}: {source}");
    });
}
