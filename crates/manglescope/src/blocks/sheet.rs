//! What the builder shows of a source, and the source after a change to it.
//!
//! A change rewrites only the text of the part that it touches.

use std::ops::Range;

use super::names::Names;
use super::read::Reader;
use super::rules::{Declared, Special, check};
use super::surroundings::{Splice, Surroundings, indentation, statement};
use super::tokens::Tokens;
use super::uses::Renaming;
use super::{
    Block, Change, Kind, Parts, Path, is_among, is_convention, is_identifier, paths, python,
};
use crate::Language;
use crate::sorting::sort_by_key;

/// Blocks of a longer declaration would be too many to draw or to follow.
const MOST_BYTES: usize = 4000;

#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    /// Its subject is a declaration, a Numba signature, a lambda's parameters as a function, or a
    /// SYCL kernel's name as a parameter.
    pub root: Block,
    pub(super) source: String,
    pub(super) language: Language,
    /// Where the entity starts that this was read for.
    pub start: usize,
    surroundings: Surroundings,
    /// Whether its statement declares other names too, as `void f(), g();` does.
    has_company: bool,
}

/// The outcome of a change.
#[derive(Clone, Debug, PartialEq)]
pub struct Edited {
    pub sheet: Sheet,
    /// The block to go on from.
    pub focus: Path,
}

impl Sheet {
    /// The blocks of the entity that starts at a byte, if it has any.
    pub fn read(source: &str, mut start: usize, language: Language) -> Option<Self> {
        let (mut surroundings, mut has_company) = (Surroundings::default(), false);
        let no_head = Block::leaf(Kind::Head, "");
        let parts = if language == Language::Numba {
            vec![python::signature(source, start)?, no_head]
        } else {
            let mut reader = Reader::new(source, language.is_opencl());
            reader.tokens.seek(start);
            if language.is_sycl() {
                vec![kernel(&mut reader)?, no_head]
            } else {
                let tokens = &mut reader.tokens;
                if tokens.at >= 2
                    && tokens.token(tokens.at - 2).text == "extern"
                    && tokens.token(tokens.at - 1).text.starts_with('"')
                {
                    tokens.at -= 2;
                }
                start = tokens.peek().start;
                let scopes;
                (surroundings, scopes) = Surroundings::of(&mut reader);
                let follows_comma = source[..start].trim_end().ends_with(',');
                let (head, declaration) = (reader.head()?, reader.declaration()?);
                let tokens = &mut reader.tokens;
                while !tokens.at_end() && !is_among(tokens.ahead(0), ", ; : { } requires") {
                    tokens.skip_group();
                }
                has_company = follows_comma || tokens.is(",");
                [vec![declaration, head], scopes].concat()
            }
        };
        let root = Block::new(Kind::Sheet, "", parts);
        (root.as_root().subject.anchor.len() <= MOST_BYTES).then(|| Self {
            root,
            source: source.to_owned(),
            language,
            start,
            surroundings,
            has_company,
        })
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    pub(super) fn subject(&self) -> &Block {
        self.root.as_root().subject
    }

    /// A byte that the subject's entity is sure to hold.
    pub fn landmark(&self) -> usize {
        match self.subject().parts() {
            Parts::Declaration { name, .. } => name.anchor.start,
            _ => self.start,
        }
    }

    /// The access of a function that is declared in its class.
    pub fn access(&self) -> Option<&'static str> {
        self.surroundings.access()
    }

    /// Whether the subject has a result that can be chosen.
    pub fn has_result(&self) -> bool {
        Declared::of(&self.root)
            .is_some_and(|declared| matches!(declared.special(), Special::No | Special::Operator))
    }

    pub fn language(&self) -> Language {
        self.language
    }

    /// Whether the name is a plain identifier, and not that of a constructor, say.
    pub fn has_ordinary_name(&self) -> bool {
        Declared::of(&self.root).is_some_and(|declared| declared.special() == Special::No)
    }

    /// Whether a change to a type would keep to the rules.
    pub fn allows(&self, path: &[usize], change: &Change) -> bool {
        self.changed(path, change).is_ok()
    }

    /// The source after a change to the block at a path, or why that cannot be.
    pub fn apply(&self, path: &[usize], change: &Change) -> Result<Edited, &'static str> {
        let block = self.root.at(path).ok_or("that block is gone")?;
        self.spares_company(path, change)?;
        let tokens = || Tokens::new(&self.source);
        let (mut focus, mut expected) = (path.to_vec(), None);
        let splices = match change {
            Change::Enclose(keyword)
                if let Some(declared) =
                    Declared::of(&self.root).filter(|own| !own.is_qualified) =>
            {
                // Only a fragment that stands alone can leave its result out.
                if declared.function.result.kind == Kind::Absent && self.has_result() {
                    let void = Change::Put(Block::leaf(Kind::Name, "void"));
                    return self.apply(paths::RESULT, &void)?.sheet.apply(path, change);
                }
                let is_namespace = *keyword == "namespace";
                let stays_outside = |scope: &&Block| !is_namespace || scope.has("namespace");
                focus = paths::scope(
                    self.root.as_root().scopes.iter().take_while(stays_outside).count(),
                );
                self.surroundings.enclose(
                    &mut tokens(),
                    keyword,
                    &self.unused(if is_namespace { "app" } else { "Widget" }),
                )
            }
            Change::Access(access) if self.access() == Some(access) => Vec::new(),
            Change::Access(access) => self.surroundings.relabel(&mut tokens(), access),
            Change::DeviceLambda => {
                let at = self.subject().anchor.start;
                let line = self.source[..at]
                    .rfind('\n')
                    .ok_or("the lambda must be on a line of its own, inside a function")?
                    + 1;
                let (indent, parameters) = (indentation(&self.source, at), self.subject().code());
                vec![(
                    line..line,
                    format!(
                        "#ifdef __SYCL_DEVICE_ONLY__\n{indent}auto {} = []{parameters} {{}};\n#endif\n",
                        self.unused("extra")
                    ),
                )]
            }
            Change::Remove
                if block.kind == Kind::Scope
                    && let Some(index) = paths::scope_index(path) =>
            {
                focus = Vec::new();
                self.surroundings.unwrap(&mut tokens(), index)?
            }
            Change::Rename(name) if block.kind == Kind::Scope => self.rename_scope(block, name)?,
            _ => {
                let root;
                (root, focus) = self.changed(path, change)?;
                let part = match paths::scope_index(&focus) {
                    Some(index) => paths::head_of_scope(index),
                    None if focus.starts_with(paths::HEAD) => paths::HEAD.to_vec(),
                    None => paths::SUBJECT.to_vec(),
                };
                let splice = self
                    .root
                    .at(&part)
                    .zip(root.at(&part))
                    .map(|(old, new)| (old.anchor.clone(), new.code()));
                expected = Some(root);
                Vec::from_iter(splice)
            }
        };
        let sheet =
            self.spliced(splices).filter(|sheet| expected.is_none_or(|root| root == sheet.root));
        let sheet = sheet.ok_or("the text would not read back as these blocks")?;
        self.permits(&sheet.root)?;
        let uses = self.renamed_uses(&sheet, path, change)?;
        let sheet = if uses.is_empty() { Some(sheet) } else { sheet.spliced(uses) };
        Ok(Edited { sheet: sheet.ok_or("the text would not read back as these blocks")?, focus })
    }

    /// What must change in `after` to follow a new name of the function or of one of its parameters.
    fn renamed_uses(
        &self,
        after: &Self,
        path: &[usize],
        change: &Change,
    ) -> Result<Vec<Splice>, &'static str> {
        let (Change::Rename(_), Some(declared), Some(old), Some(new)) =
            (change, Declared::of(&self.root), self.root.at(path), after.root.at(path))
        else {
            return Ok(Vec::new());
        };
        let is_parameter = old.kind == Kind::Parameter
            && path.split_last().is_some_and(|(_, list)| list == paths::FUNCTION);
        let [old_name, new_name] =
            [old, new].map(|block| if is_parameter { block.parameter_name() } else { &block.text });
        let mut renaming =
            Renaming { tokens: Tokens::new(&after.source), old: old_name, new: new_name };
        if old_name == new_name || !is_identifier(old_name) {
            Ok(Vec::new())
        } else if is_parameter {
            let function = statement(&mut renaming.tokens, after.start);
            renaming.of_parameter(after.landmark() + 1..function.end)
        } else if std::ptr::eq(declared.name, old) && self.has_ordinary_name() {
            renaming.of_function(declared.class.is_some())
        } else {
            Ok(Vec::new())
        }
    }

    /// The blocks after a change that leaves the surroundings alone, and the one to go on from.
    pub(super) fn changed(
        &self,
        path: &[usize],
        change: &Change,
    ) -> Result<(Block, Path), &'static str> {
        self.spares_company(path, change)?;
        let mut root = self.root.clone();
        if let (Change::Rename(text), Some(block)) = (change, self.root.at(path)) {
            self.check_name(block, text)?;
        }
        let focus = root.change(path, change)?;
        self.permits(&root)?;
        Ok((root, focus))
    }

    /// In `void f(), g();` all but the name and what follows it belongs to both functions.
    fn spares_company(&self, path: &[usize], change: &Change) -> Result<(), &'static str> {
        let is_own = match change {
            Change::Enclose(_) | Change::Access(_) => false,
            Change::Rename(_) if path.starts_with(paths::NAME) => true,
            Change::Append(_) if path == paths::FUNCTION => true,
            Change::Toggle(word) if path == paths::FUNCTION => !is_convention(word),
            _ if path.starts_with(paths::FUNCTION) => {
                path != paths::FUNCTION && !path.starts_with(paths::RESULT)
            }
            _ => paths::scope_index(path).is_some(),
        };
        if is_own || !self.has_company {
            return Ok(());
        }
        Err(
            "its statement declares other names too, and they would change with it: give it a statement of its own",
        )
    }

    /// Whether these are the blocks of another function that shares the named entity's statement.
    pub fn is_neighbour_of(&self, entity: &str) -> bool {
        let own = Declared::of(&self.root).map(|declared| declared.name.text.as_str());
        self.has_company && own != entity.rsplit("::").next()
    }

    /// Whether a member is declared in its class and again outside it.
    pub fn is_defined_apart(&self) -> bool {
        let Some(Declared { name, class: Some(_), in_class, .. }) = Declared::of(&self.root) else {
            return false;
        };
        let tokens = Tokens::new(&self.source).all;
        tokens.windows(3).any(|own| {
            own[1].text == name.text && own[2].text == "(" && (own[0].text == "::") == in_class
        })
    }

    /// Text that already breaks a rule can still be changed, so that it can be mended.
    fn permits(&self, new: &Block) -> Result<(), &'static str> {
        check(new)
            .or_else(|reason| if check(&self.root) == Err(reason) { Ok(()) } else { Err(reason) })
    }

    fn check_name(&self, block: &Block, text: &str) -> Result<(), &'static str> {
        let declared =
            Declared::of(&self.root).filter(|declared| std::ptr::eq(declared.name, block));
        let is_valid = match block.kind {
            Kind::Name if self.language == Language::Numba => {
                !text.is_empty() && !text.contains([' ', '.'])
            }
            Kind::Name => text.split("::").all(is_identifier),
            Kind::Parameter => {
                text.trim_start_matches(['.', ' ']).split_terminator('\n').all(is_identifier)
            }
            _ => true,
        };
        match declared {
            _ if !is_valid => Err(
                "a name is letters, digits and `_`, does not begin with a digit, and is no keyword",
            ),
            Some(declared) if declared.class == Some(text) => {
                Err("that is the name of its class: choose “constructor” from the menu beside it")
            }
            _ => Ok(()),
        }
    }

    /// Whatever names a scope follows it.
    fn rename_scope(&self, scope: &Block, name: &str) -> Result<Vec<Splice>, &'static str> {
        let is_namespace = scope.has("namespace");
        if !(is_namespace && name.is_empty()) {
            self.check_name(&Block::leaf(Kind::Name, ""), name)?;
        }
        if scope.text.is_empty() {
            return Ok(vec![(scope.anchor.clone(), format!(" {name}"))]);
        }
        let tokens = Tokens::new(&self.source);
        if !is_namespace && name != scope.text && tokens.all.iter().any(|token| token.text == name)
        {
            return Err("the source already uses that name");
        }
        // The `a` and `b` of `namespace a::b`.
        let old: Vec<_> = tokens
            .all
            .iter()
            .filter(|own| scope.anchor.contains(&own.start) && own.text != "::")
            .collect();
        let new: Vec<_> = if old.len() == 1 { vec![name] } else { name.split("::").collect() };
        let names = Names::up_to(&tokens, self.source.len());
        if name.is_empty() || new.len() != old.len() {
            if old.iter().any(|part| names.mentions(part.start).count() > 1) {
                return Err("other code names it, and could not follow such a change");
            }
            return Ok(vec![(scope.anchor.clone(), name.to_owned())]);
        }
        let renamed = old.iter().zip(new).flat_map(|(part, new)| {
            names.mentions(part.start).map(move |span| (span, new.to_owned()))
        });
        let mut splices: Vec<_> = renamed.collect();
        sort_by_key(&mut splices, |(span, _)| span.start);
        splices.dedup_by_key(|(span, _)| span.start);
        Ok(splices)
    }

    /// A name like `stem` that the source does not have.
    pub(super) fn unused(&self, stem: &str) -> String {
        unused(&self.source, stem)
    }

    /// `splices` are in order, and apart.
    fn spliced(&self, splices: Vec<Splice>) -> Option<Self> {
        let (mut source, mut start) = (self.source.clone(), self.start);
        for (Range { start: from, end }, text) in splices.into_iter().rev() {
            source.replace_range(from..end, &text);
            let is_own_head = from == self.start && text.starts_with("template");
            if end <= self.start && !is_own_head {
                start = start + text.len() - (end - from);
            }
        }
        Self::read(&source, start, self.language)
    }
}

pub(super) fn unused(source: &str, stem: &str) -> String {
    let is_used = |name: &str| {
        source
            .split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')
            .any(|word| word == name)
    };
    let (mut name, mut number) = (stem.to_owned(), 1);
    while is_used(&name) {
        number += 1;
        name = format!("{stem}{number}");
    }
    name
}

/// What a stable name is asked of: the parameters of a lambda, or else a type.
fn kernel(reader: &mut Reader) -> Option<Block> {
    if reader.tokens.ahead(0).ends_with("unique_stable_name") {
        reader.tokens.at += 2;
        let tokens = &reader.tokens;
        let variable = tokens.ahead(if tokens.is("decltype") { 2 } else { 0 });
        let defines = |&at: &usize| {
            [variable, "=", "["] == [0, 1, 2].map(|offset| tokens.token(at + offset).text)
        };
        if let Some(definition) = (0..tokens.at).rev().find(defines) {
            reader.tokens.at = definition + 2;
        }
    }
    let start = reader.tokens.at;
    if !reader.tokens.is("[") {
        let ty = reader.type_id().filter(|_| matches!(reader.tokens.ahead(0), ")" | ";" | ""))?;
        return Some(Block { anchor: reader.tokens.since(start), ..Block::parameter(ty) });
    }
    reader.tokens.skip_group();
    let end = reader.tokens.reached();
    let mut lambda = if reader.tokens.is("{") {
        Block { anchor: end..end, ..Block::leaf(Kind::Function, "") }
    } else {
        reader.parameters()?
    };
    lambda.children.insert(0, Block::default());
    Some(lambda)
}
