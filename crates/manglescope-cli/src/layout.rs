//! The subcommand that shows the layout of classes.

use std::io::{self, Write};

use manglescope::layout::{ClassLayout, Part, PartKind, lay_out};

use crate::arguments::LayoutArguments;
use crate::{Outcome, report};

pub fn layout(arguments: &LayoutArguments, out: &mut impl Write) -> Outcome {
    let source = arguments.files.source(&arguments.text)?;
    let headers = arguments.files.headers().unwrap_or_default();
    let mut layouts = lay_out(&source, &headers, &arguments.target.options());
    let is_wanted =
        |name: &str, wanted: &String| name == wanted || name.ends_with(&format!("::{wanted}"));
    layouts
        .classes
        .retain(|class| arguments.class.iter().all(|wanted| is_wanted(&class.name, wanted)));
    if arguments.json {
        report::json(&layouts.classes, out)?;
    }
    for (index, class) in layouts.classes.iter().enumerate().filter(|_| !arguments.json) {
        write!(out, "{}", if index > 0 { "\n" } else { "" })?;
        write_class(class, out)?;
    }
    out.flush()?;
    for error in &layouts.errors {
        report::error_in(&layouts.sources, &source, error);
    }
    if layouts.classes.is_empty() {
        let named =
            arguments.class.as_ref().map(|name| format!(" named `{name}`")).unwrap_or_default();
        report::line("error", &format!("no class{named} is defined here"));
    }
    Ok(layouts.errors.is_empty() && !layouts.classes.is_empty())
}

fn write_class(class: &ClassLayout, out: &mut impl Write) -> io::Result<()> {
    if let Some(unknown) = &class.unknown {
        return writeln!(out, "{}: the layout of `{unknown}` is not known", class.name);
    }
    writeln!(out, "{}: size {}, alignment {}", class.name, class.size, class.alignment)?;
    for part in &class.parts {
        let kind = match part.kind {
            PartKind::Base => " (base)".into(),
            PartKind::VirtualBase => " (virtual base)".into(),
            PartKind::Padding => format!(" ({})", part.bytes.end - part.bytes.start),
            _ => String::new(),
        };
        writeln!(out, "{:>8}  {}{}{kind}", position(part), "  ".repeat(part.depth), part.name)?;
    }
    for table in &class.tables {
        writeln!(
            out,
            "  {}, from byte {}: {}",
            table.title.replace('`', ""),
            table.pointer,
            table.symbol
        )?;
        for entry in &table.entries {
            let thunk =
                entry.thunk.as_ref().map(|symbol| format!(": {symbol}")).unwrap_or_default();
            writeln!(out, "{:>8}  {}{thunk}", entry.position, entry.text())?;
        }
    }
    Ok(())
}

/// `4:2-6` is bits 2 to 6, counted from byte 4.
fn position(part: &Part) -> String {
    match part.bits.as_ref().filter(|bits| !bits.is_empty()) {
        Some(bits) => format!("{}:{}-{}", part.bytes.start, bits.start, bits.end - 1),
        None => part.bytes.start.to_string(),
    }
}
