//! A raised function as C++ source, with the declarations that it needs.

mod scopes;
mod types;

use std::collections::BTreeMap;

use manglescope_symbols::model::{Placement, Qualifiers};

use self::types::Printer;
use super::{Given, Raiser};
use crate::SourceCache;
use crate::declaration::{DeclId, Origin, Template};
use crate::failure::Result;
use crate::term::{Name, Term};
use crate::unit::RootKind;

/// C++ that declares a function.
pub struct Source {
    pub text: String,
    /// For `Options::choices`: the arguments of a template with a pack, which can have no defaults.
    pub choices: BTreeMap<String, String>,
}

/// Source for the given symbol under its own options. With `is_rooted`, names start with `::`, so
/// that none can be hidden.
pub fn source(
    given: Given,
    is_rooted: bool,
    cache: &mut SourceCache,
) -> std::result::Result<Source, String> {
    let written = Raiser::new(given, None, cache).and_then(|mut raiser| {
        let (function, kind) = raiser.root(given.root)?;
        let id =
            raiser.unit.decl_of(function).filter(|&id| raiser.unit.decls[id].function().is_some());
        match id.filter(|_| kind == RootKind::Declared) {
            Some(id) => {
                let identifiers =
                    given.arena.ids().filter_map(|id| super::names::identifier(given.arena, id));
                let printer =
                    Printer::new(&mut raiser.unit, function, identifiers.collect(), is_rooted);
                Writer { printer, classes: &raiser.classes, function, id, choices: BTreeMap::new() }
                    .source()
            }
            None => raiser.unit.ill_formed("it is not a function's symbol"),
        }
    });
    written.map_err(|failure| failure.error.message)
}

struct Writer<'u, 'o> {
    printer: Printer<'u, 'o>,
    /// The undeclared names that are known to be classes.
    classes: &'u rustc_hash::FxHashSet<DeclId>,
    function: Term,
    id: DeclId,
    choices: BTreeMap<String, String>,
}

impl Writer<'_, '_> {
    fn source(mut self) -> Result<Source> {
        // Only once it is written is it known which names it needs.
        let declaration = self.declaration()?;
        let lines = self.around(declaration)?;
        Ok(Source { text: lines.join("\n") + "\n", choices: self.choices })
    }

    /// A member of the library's class can only be named from outside.
    fn is_qualified(&self) -> bool {
        let mut scopes = self.printer.unit.lineage(self.function).skip(1);
        scopes.any(|(_, decl)| decl.origin == Origin::Library && decl.class().is_some())
    }

    fn declaration(&mut self) -> Result<Vec<String>> {
        let decl = self.printer.unit.decls[self.id].clone();
        let Some(function) = decl.function() else { return Ok(Vec::new()) };
        let mut lines = Vec::new();
        if let Some(head) = &decl.template {
            self.printer.name_parameters(head);
            lines.push(self.head(self.function, head)?);
        }
        let mut words = Vec::new();
        if self.is_qualified() {
            words.push(format!("{}:", decl.access.keyword()));
        }
        words.extend(self.printer.abi_tags(&decl));
        words.extend(match function.linkage.placement {
            Some(Placement::Virtual) => Some("virtual".to_owned()),
            Some(Placement::Static) => Some("static".to_owned()),
            _ => function.linkage.internal.then(|| "static".to_owned()),
        });
        let Some(mut prototype) = self.printer.unit.prototype(function.ty) else {
            return Ok(lines);
        };
        prototype.traits.qualifiers -= Qualifiers::UNALIGNED;
        let class = self.printer.unit.describe_name(self.printer.unit.decls[decl.parent].name);
        let mut name = match decl.name {
            Name::Constructor => class,
            Name::Destructor => format!("~{class}"),
            Name::Conversion => format!("operator {}", self.printer.ty(prototype.result)?),
            name => self.printer.unit.describe_name(name),
        };
        if let Some(scope) =
            self.printer.unit.parent_of(self.function).filter(|_| self.is_qualified())
        {
            name = format!("{}::{name}", self.printer.in_full(scope)?);
        }
        let declarator = self.printer.function(&prototype, name)?;
        words.push(if decl.name.implies_result() {
            declarator
        } else {
            self.printer.declare(prototype.result, declarator)?
        });
        lines.push(words.join(" ") + ";");
        Ok(lines)
    }

    /// A head whose defaults are the arguments of `specialization`, which is then the one shown.
    fn head(&mut self, specialization: Term, head: &Template) -> Result<String> {
        let arguments = self.printer.unit.arguments_of(specialization).unwrap_or_default();
        // Arguments can be written out only as far as the first pack, which takes all the rest.
        let is_pack = |index: usize| self.printer.unit.is_pack(head.parameters[index].term);
        let packs: Vec<_> = (0..arguments.len().min(head.parameters.len()))
            .filter(|&index| is_pack(index))
            .collect();
        let written = packs.first().map_or(0, |first| first + 1);
        let mut parameters = Vec::new();
        for (index, (parameter, &argument)) in
            head.parameters.iter().zip(arguments.iter()).enumerate()
        {
            let declared = self.printer.template_parameter(parameter.term)?;
            parameters.push(if index < written || packs.contains(&index) {
                declared
            } else {
                format!("{declared} = {}", self.printer.argument(argument)?)
            });
        }
        if written > 0 {
            let name = self.printer.template_name(specialization);
            let text = self.printer.arguments_in_full(&arguments[..written])?;
            self.choices.insert(crate::Topic::Arguments.key(&name), text);
        }
        Ok(format!("template <{}>", parameters.join(", ")))
    }
}
