//! Lays the builder out: a row for the name, the result, each parameter and the function's traits.

use manglescope_protocol::Language;
use manglescope_protocol::builder::{Access, Edit, Kind, Parts, Slot, paths};
use yew::prelude::*;

use super::draw::{Drawing, control, span, word};
use super::located::{List, Located};
use super::{Message, Props};
use crate::text::shortened;
use crate::widgets::controls::Choice;
use crate::widgets::prose::prose;

impl Drawing<'_> {
    pub fn sheet(&self, props: &Props) -> Html {
        let Parts::Sheet { subject, head, scopes } = Located::root(&self.sheet.root).parts() else {
            return Html::default();
        };
        let mut rows = Vec::new();
        match subject.parts() {
            Parts::Declaration { name, function } => {
                let owns = |path: &[usize], slot| {
                    slot == Slot::Scope
                        || path.starts_with(paths::NAME)
                        || paths::scope_index(path).is_some()
                };
                rows.push(self.row("Name", self.name(scopes, &name), &owns));
                // An absent row keeps its place, so that the rows after it keep their elements and the focus.
                rows.push(match head.has_items() {
                    true => self.row_of("Template", vec![self.list(&head)], &head),
                    false => Html::default(),
                });
                let result = function.parts().inner().filter(|_| self.sheet.has_result);
                rows.push(
                    result.map(|result| self.type_row("Returns", &result)).unwrap_or_default(),
                );
                self.parameters(&function, &mut rows);
                rows.push(self.traits(&subject, &function, head.has_items()));
            }
            Parts::Function { .. } => {
                self.parameters(&subject, &mut rows);
                let add = Message::Edit(subject.path, Edit::DeviceLambda);
                let shift = self.button("add", "+ Device-only lambda before it", "", add);
                rows.push(self.row("Try", vec![shift], &|_, _| false));
            }
            _ => rows.push(self.type_row("Kernel", &subject)),
        }
        let symbol = self.bytes.map(|bytes| shortened(&bytes.symbol, 400));
        // To make it inert at each keystroke would restyle every block.
        let is_live = self.builder.is_live(props);
        html! {
            <div class={classes!("sheet", props.is_stale.then_some("stale"))} role="group" aria-label="Blocks"
                aria-disabled={(!is_live).then_some("true")} inert={props.is_stale && !is_live}>
                {rows}
                <p class="aloud"><span data-testid="aloud">{prose(&self.sheet.sentence)}</span><code class="outcome">{symbol}</code></p>
            </div>
        }
    }

    /// The palette opens under the row that `owns` its path and slot.
    fn row(&self, title: &str, content: Vec<Html>, owns: &dyn Fn(&[usize], Slot) -> bool) -> Html {
        let palette =
            self.builder.palette.as_ref().filter(|palette| owns(&palette.path, palette.slot));
        html! { <div class="line"><span class="title">{title}</span>{span("blocks", content)}{palette.map(|palette| palette.draw(self))}</div> }
    }

    fn row_of(&self, title: &str, content: Vec<Html>, block: &Located) -> Html {
        self.row(title, content, &|open, _| open.starts_with(&block.path))
    }

    fn type_row(&self, title: &str, block: &Located) -> Html {
        let mut content = Vec::new();
        self.block(block, &mut content);
        self.row_of(title, content, block)
    }

    fn is_cxx(&self) -> bool {
        self.sheet.language.is_cxx()
    }

    fn traits(&self, declaration: &Located, function: &Located, has_head: bool) -> Html {
        let mut traits = Vec::new();
        self.words(declaration, &mut traits);
        self.words(function, &mut traits);
        let (title, text) = if declaration.kind == Kind::Signature {
            ("Settings", "+ uid, flags, wrapper…")
        } else if self.is_cxx() {
            ("Traits", "+ const, static, noexcept…")
        } else {
            ("Traits", "+ __kernel")
        };
        traits.push(self.opener(text, "", paths::SUBJECT, Slot::Traits));
        if self.is_cxx() && !has_head {
            traits.push(self.opener("+ Template", "", paths::HEAD, Slot::Head));
        }
        traits.extend(self.sheet.access.map(|access| {
            let choose = self
                .send
                .reform(|access| Message::Edit(paths::SUBJECT.to_vec(), Edit::Access(access)));
            Choice::new(Access::ALL, &access, |access| access.keyword().to_owned(), choose)
                .buttons("Access")
        }));
        self.row(title, traits, &|path, slot| {
            slot == Slot::Traits || !has_head && path == paths::HEAD
        })
    }

    fn scope(&self, scope: &Located) -> Html {
        let keyword = scope.words.concat();
        let mut parts = vec![word(&keyword), self.named(scope, &format!("Name of the {keyword}"))];
        match scope.parts() {
            Parts::Scope { head } if head.has_items() => parts.push(self.list(&head)),
            Parts::Scope { head } if keyword != "namespace" => {
                let name = format!("Make {} a template", scope.text);
                parts.push(self.opener("<>", &name, &head.path, Slot::Head));
            }
            _ => {}
        }
        parts.push(self.remover(&format!("the {keyword} {}", scope.text), &scope.path));
        span("nest", parts)
    }

    fn name(&self, scopes: List, name: &Located) -> Vec<Html> {
        let mut content: Vec<_> =
            scopes.flat_map(|scope| [self.scope(&scope), word("::")]).collect();
        let mut qualifiers = name.items();
        let last = qualifiers.next_back();
        let arguments = |part: &Located| part.has_items().then(|| self.list(part));
        for part in qualifiers {
            let mut parts = vec![self.named(&part, "Name of the scope")];
            parts.extend(arguments(&part));
            parts.push(self.remover(&format!("the scope {}", part.text), &part.path));
            content.extend([span("nest", parts), word(&name.text)]);
        }
        if let Some(last) = last {
            let is_special = self.is_cxx() && !self.sheet.has_ordinary_name;
            let mut parts = vec![match is_special {
                true => self.chip(&last, Slot::Name),
                false => self.named(&last, "Name of the function"),
            }];
            match last.parts() {
                Parts::Conversion { ty } => self.block(&ty, &mut parts),
                _ => parts.extend(arguments(&last)),
            }
            if self.is_cxx() && !is_special {
                parts.push(self.opener("▾", "Constructors and operators", &last.path, Slot::Name));
            }
            content.push(span("together", parts));
        }
        if self.is_cxx() {
            content.push(self.opener("+ Scope", "", paths::ROOT, Slot::Scope));
        } else if self.sheet.language == Language::Numba {
            let add = Message::Edit(paths::ROOT.to_vec(), Edit::AddModule);
            content.push(self.button("add", "+ Module", "", add));
        }
        content
    }

    fn parameters(&self, function: &Located, rows: &mut Vec<Html>) {
        let (mut lines, count) = (Vec::new(), function.items().len());
        for (number, parameter) in (1..).zip(function.items()) {
            let mut content = Vec::new();
            self.block(&parameter, &mut content);
            content.push(span("tools", self.tools(&parameter, number, count)));
            lines.push(self.row_of(if number == 1 { "Takes" } else { "" }, content, &parameter));
        }
        let adder = vec![self.adder("+ Parameter", "", &function.path)];
        let add = self.row(if count == 0 { "Takes" } else { "" }, adder, &|_, _| false);
        rows.extend([Html::from_iter(lines), add]);
    }

    /// What names, moves and removes a parameter.
    fn tools(&self, parameter: &Located, number: usize, count: usize) -> Vec<Html> {
        let Parts::Parameter { ty } = parameter.parts() else { return Vec::new() };
        let mut tools = Vec::new();
        if self.sheet.language != Language::Numba
            && !matches!(ty.kind, Kind::Verbatim | Kind::Ellipsis)
        {
            tools.push(self.field(parameter, &format!("Name of parameter {number}"), "name"));
        }
        if !parameter.remainder.is_empty() {
            tools.push(word(&shortened(&parameter.remainder, 24)));
        }
        for (sign, way, forward, is_possible) in
            [("↑", "up", false, number > 1), ("↓", "down", true, number < count)]
        {
            let shift = is_possible
                .then(|| self.on(Message::Edit(ty.path.clone(), Edit::Shift { forward })));
            tools.push(control(
                "quiet sign",
                sign,
                &format!("Move parameter {number} {way}"),
                None,
                shift,
            ));
        }
        tools.push(self.remover(&format!("parameter {number}"), &parameter.path));
        tools
    }
}
