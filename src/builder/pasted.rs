//! Opens a pasted symbol in the builder, by way of its demangled text.

use manglescope::blocks::Sheet;
use manglescope::{Demangler, Style, mangle};

use crate::explore::analysis::Analysis;
use crate::state::Focus;

pub struct Opening {
    pub source: String,
    pub focus: Focus,
    /// The symbol of the source, where it is not the pasted one.
    pub differs: Option<String>,
}

/// The shortest text that gives the very symbol, or else the exact one. Blocks must be able to show it.
pub fn opening(analysis: &Analysis) -> Option<Opening> {
    let pasted = analysis.pasted.as_ref()?;
    let pane =
        analysis.panes.iter().position(|pane| pane.options.target.is_msvc() == pasted.is_msvc())?;
    let options = &analysis.panes[pane].options;
    let mut found = None;
    for style in [Style::Readable, Style::Llvm] {
        let source = Demangler::new(style).demangle(&pasted.symbol).ok()?.to_owned();
        let Some(mangled) =
            Sheet::read(&source, 0, options.language).map(|_| mangle(&source, options))
        else {
            continue;
        };
        let Some(entity) = mangled.entities.first().filter(|_| mangled.errors.is_empty()) else {
            continue;
        };
        let variant = entity.symbols.iter().position(|symbol| *symbol.text == *pasted.symbol);
        let focus = Focus { pane, variant: variant.unwrap_or(0), ..Focus::default() };
        found = Some(Opening {
            source,
            focus,
            differs: variant.is_none().then(|| entity.symbols[0].text.clone()),
        });
        if variant.is_some() {
            break;
        }
    }
    found
}
