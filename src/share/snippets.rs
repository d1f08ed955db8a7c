//! A link as HTML and as Markdown. Whatever a caption or a name holds stays text.

use manglescope_protocol::explanation::Explanation;
use manglescope_protocol::picture::Sight;
use manglescope_protocol::picture::svg::escaped;

use crate::state::Document;
use crate::text::markdown_escaped;

pub fn iframe(address: &str, title: &str) -> String {
    let [address, title] = [address, title].map(escaped);
    format!(
        "<iframe src=\"{address}\" title=\"{title}\" width=\"700\" height=\"400\" loading=\"lazy\" allow=\"clipboard-write\" style=\"border:0;max-width:100%\"></iframe>"
    )
}

/// The symbol and its text in a block of code, over the link.
pub fn markdown(address: &str, document: &Document, explanation: Option<&Explanation>) -> String {
    let block = explanation.map(|explanation| {
        let text = &Sight::new(explanation, &document.look, document.readable).reading().text;
        let code = format!("{}\n{text}", explanation.symbol);
        let backticks = code.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(backticks.max(2) + 1);
        format!("{fence}text\n{code}\n{fence}\n\n")
    });
    let label = markdown_escaped(&document.caption);
    let label = if label.is_empty() { "Open in Manglescope" } else { &label };
    format!("{}[{label}](<{address}>)", block.unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::tests::explain;

    #[test]
    fn captions_and_names_stay_text() {
        let document = Document { caption: "](x) <b>".into(), ..Document::default() };
        assert_eq!(
            markdown("a#b", &document, Some(&explain("_Z3```v"))),
            "````text\n_Z3```v\n```()\n````\n\n[\\](x) \\<b\\>](<a#b>)"
        );
        assert!(
            iframe("a&b", "\"><i>")
                .starts_with("<iframe src=\"a&amp;b\" title=\"&quot;&gt;&lt;i&gt;\" ")
        );
    }
}
