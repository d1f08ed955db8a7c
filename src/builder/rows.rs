//! Lays the builder out: a row for the name, the result, each parameter and the function's traits.

use manglescope_protocol::builder::{Access, Block, Edit, Kind, Slot};
use yew::prelude::*;

use super::draw::{Drawing, child, control, span, word};
use super::{Message, Props};
use crate::text::shortened;
use crate::widgets::controls::Choice;
use crate::widgets::prose::prose;

const FUNCTION: [usize; 2] = [0, 1];

impl Drawing<'_> {
    pub fn sheet(&self, props: &Props) -> Html {
        let subject = &self.sheet.root.children[0];
        let mut rows = Vec::new();
        match subject.kind {
            Kind::Function => {
                self.parameters(subject, &[0], &mut rows);
                let shift = self.button(
                    "add",
                    "+ Device-only lambda before it",
                    "",
                    Message::Edit(vec![0], Edit::DeviceLambda),
                );
                rows.push(self.row("Try", vec![shift], &|_, _| false));
            }
            Kind::Parameter => rows.push(self.type_row("Kernel", subject, &[0])),
            _ => self.declaration(subject, &mut rows),
        }
        let symbol = self.bytes.map(|bytes| shortened(&bytes.symbol, 400));
        html! {
            <div class={classes!("sheet", props.is_stale.then_some("stale"))} inert={!self.builder.is_live(props)}>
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

    fn type_row(&self, title: &str, block: &Block, path: &[usize]) -> Html {
        let mut content = Vec::new();
        self.block(block, path, &mut content);
        self.row(title, content, &|open, _| open.starts_with(path))
    }

    fn declaration(&self, declaration: &Block, rows: &mut Vec<Html>) {
        let (root, function) = (&self.sheet.root, &declaration.children[1]);
        let is_cxx = self.sheet.language == manglescope_protocol::Language::Cxx;
        rows.push(self.row("Name", self.name(declaration, is_cxx), &|path, slot| {
            slot == Slot::Scope || path.starts_with(&[0, 0]) || path.first() >= Some(&2)
        }));
        let has_head = !root.children[1].children.is_empty();
        // An absent row keeps its place, so that the rows after it keep their elements and the focus.
        rows.push(if has_head {
            self.row(
                "Template",
                vec![self.list(&root.children[1], &[1], 0, ["<", ">"])],
                &|path, _| path.starts_with(&[1]),
            )
        } else {
            Html::default()
        });
        rows.push(if self.sheet.has_result {
            self.type_row("Returns", &function.children[0], &child(&FUNCTION, 0))
        } else {
            Html::default()
        });
        self.parameters(function, &FUNCTION, rows);
        let mut traits = Vec::new();
        self.words(declaration, &[0], &mut traits);
        self.words(function, &FUNCTION, &mut traits);
        let (title, text) = if declaration.kind == Kind::Signature {
            ("Settings", "+ uid, flags, wrapper…")
        } else if is_cxx {
            ("Traits", "+ const, static, noexcept…")
        } else {
            ("Traits", "+ __kernel")
        };
        traits.push(self.opener(text, "", &[0], Slot::Traits));
        traits
            .extend((is_cxx && !has_head).then(|| self.opener("+ Template", "", &[1], Slot::Head)));
        traits.extend(self.sheet.access.map(|access| {
            let choose = self.send.reform(|access| Message::Edit(vec![0], Edit::Access(access)));
            Choice::new(Access::ALL, &access, |access| access.keyword().to_owned(), choose)
                .buttons("Access")
        }));
        rows.push(
            self.row(title, traits, &|path, slot| slot == Slot::Traits || !has_head && path == [1]),
        );
    }

    fn name(&self, declaration: &Block, is_cxx: bool) -> Vec<Html> {
        let (name, mut content) = (&declaration.children[0], Vec::new());
        for (index, scope) in self.sheet.root.children.iter().enumerate().skip(2) {
            let (keyword, head) = (&scope.words[0], &scope.children[0]);
            let mut parts =
                vec![word(keyword), self.named(scope, &[index], &format!("Name of the {keyword}"))];
            if !head.children.is_empty() {
                parts.push(self.list(head, &[index, 0], 0, ["<", ">"]));
            } else if keyword != "namespace" {
                parts.push(self.opener(
                    "<>",
                    &format!("Make {} a template", scope.text),
                    &[index, 0],
                    Slot::Head,
                ));
            }
            parts.push(self.remover(&format!("the {keyword} {}", scope.text), &[index]));
            content.extend([span("nest", parts), word("::")]);
        }
        for (index, part) in name.children.iter().enumerate() {
            let (path, is_last) = ([0, 0, index], index + 1 == name.children.len());
            let is_special = is_last && is_cxx && !self.sheet.has_ordinary_name;
            let mut parts = vec![if is_special {
                self.chip(part, &path, Slot::Name)
            } else {
                self.named(
                    part,
                    &path,
                    if is_last { "Name of the function" } else { "Name of the scope" },
                )
            }];
            match part.kind {
                Kind::Conversion => self.block(&part.children[0], &child(&path, 0), &mut parts),
                _ => parts.extend(
                    (!part.children.is_empty()).then(|| self.list(part, &path, 0, ["<", ">"])),
                ),
            }
            if is_last {
                parts
                    .extend((is_cxx && !is_special).then(|| {
                        self.opener("▾", "Constructors and operators", &path, Slot::Name)
                    }));
                content.push(span("together", parts));
            } else {
                parts.push(self.remover(&format!("the scope {}", part.text), &path));
                content.extend([span("nest", parts), word(&name.text)]);
            }
        }
        if is_cxx {
            content.push(self.opener("+ Scope", "", &[], Slot::Scope));
        } else if declaration.kind == Kind::Signature {
            content.push(self.button(
                "add",
                "+ Module",
                "",
                Message::Edit(Vec::new(), Edit::AddModule),
            ));
        }
        content
    }

    fn parameters(&self, function: &Block, path: &[usize], rows: &mut Vec<Html>) {
        let mut lines = Vec::new();
        for (number, parameter) in function.children.iter().enumerate().skip(1) {
            let (path, mut content, mut tools) = (child(path, number), Vec::new(), Vec::new());
            self.block(parameter, &path, &mut content);
            let can_be_named = self.sheet.language != manglescope_protocol::Language::Numba
                && !matches!(parameter.children[0].kind, Kind::Verbatim | Kind::Ellipsis);
            tools.extend(can_be_named.then(|| {
                self.field(parameter, &path, &format!("Name of parameter {number}"), "name")
            }));
            tools.extend(
                (!parameter.remainder.is_empty())
                    .then(|| word(&shortened(&parameter.remainder, 24))),
            );
            for (sign, way, forward, is_possible) in [
                ("↑", "up", false, number > 1),
                ("↓", "down", true, number + 1 < function.children.len()),
            ] {
                let shift = is_possible
                    .then(|| self.on(Message::Edit(child(&path, 0), Edit::Shift { forward })));
                tools.push(control(
                    "quiet sign",
                    sign,
                    &format!("Move parameter {number} {way}"),
                    None,
                    shift,
                ));
            }
            tools.push(self.remover(&format!("parameter {number}"), &path));
            content.push(span("tools", tools));
            lines.push(self.row(if number == 1 { "Takes" } else { "" }, content, &|open, _| {
                open.starts_with(&path)
            }));
        }
        let add = self.row(
            if lines.is_empty() { "Takes" } else { "" },
            vec![self.adder("+ Parameter", "", path)],
            &|_, _| false,
        );
        rows.extend([Html::from_iter(lines), add]);
    }
}
