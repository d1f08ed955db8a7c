//! What Python prints for `f.signatures` and `f.nopython_signatures`.

use super::Piece;
use super::call::is_word;
use crate::Error;

/// Signatures without their function's name: `[(int64,), (float64, int8) -> bool]`, or one of them.
pub(super) struct List<'s> {
    /// What stands before the list, as in `m.f: [(int64,)]` or `m.f([(int64,)])`. It may be empty.
    pub name: Piece<'s>,
    /// Each signature, and what is in its parentheses.
    pub signatures: Vec<(Piece<'s>, Piece<'s>)>,
    pub settings: Piece<'s>,
}

impl<'s> List<'s> {
    pub fn of(line: Piece<'s>) -> Result<Option<Self>, Error> {
        let (name, items, settings) = if line.text.starts_with('(') {
            let (nothing, parameters, settings) = line.call()?;
            return Ok(Some(Self {
                name: nothing,
                signatures: vec![(line, parameters)],
                settings,
            }));
        } else if let Some(open) = opening(line.text) {
            let rest = line.after(open);
            let close = rest.outermost(|byte| byte == b']')?.first().copied().unwrap_or_default();
            (line.part(0..open), rest.part(1..close), rest.after(close + 1))
        } else if let Ok((name, inner, settings)) = line.call()
            && inner.text.starts_with("[(")
            && let Some(items) = inner.inside("[", "]")
        {
            (name, items, settings)
        } else {
            return Ok(None);
        };
        let signature = |item: Piece<'s>| match item.call()? {
            (Piece { text: "", .. }, parameters, result)
                if result.text.is_empty() || result.text.starts_with("->") =>
            {
                Ok((item, parameters))
            }
            _ => Err(item.error("expected a signature, such as `(int64, float32)`")),
        };
        let signatures = items.list()?.into_iter().map(signature).collect::<Result<_, _>>()?;
        Ok(Some(Self { name: function_in(name), signatures, settings }))
    }
}

/// Where a list starts, if only a label stands before it.
fn opening(line: &str) -> Option<usize> {
    line.find("[(").filter(|&at| !line[..at].contains(['(', '[']))
}

/// `m.f` in `m.f.signatures =`.
fn function_in(label: Piece<'_>) -> Piece<'_> {
    let name = label.text.trim_end_matches([':', '=', ' ']);
    let attributes = [".signatures", ".nopython_signatures"];
    label.part(0..attributes.iter().find_map(|own| name.strip_suffix(own)).unwrap_or(name).len())
}

/// The function that a line such as `>>> f.signatures` asks about.
pub(super) fn asked_about(line: Piece<'_>) -> Option<Piece<'_>> {
    let question = line.after(line.text.len() - line.text.trim_start_matches('>').len());
    let question = question.inside("print(", ")").unwrap_or(question);
    let name = function_in(question);
    (question.text.ends_with("signatures") && name.text != question.text)
        .then_some(name)
        .filter(|name| name.text.split('.').all(is_word))
}

/// The lines that say something. A list that `pprint` broke is one.
pub(super) fn logical_lines(source: &str) -> Vec<Piece<'_>> {
    let whole = Piece::whole(source);
    let offset = whole.span().start;
    let (mut lines, mut list_start) = (Vec::new(), None);
    for line in
        whole.split('\n').filter(|line| !line.text.is_empty() && !line.text.starts_with('#'))
    {
        let start = list_start.take().unwrap_or(line.span().start);
        let is_in_list = start != line.span().start || opening(line.text).is_some();
        if is_in_list && line.text.ends_with(',') && line.span().end < whole.span().end {
            list_start = Some(start);
        } else {
            lines.push(whole.part(start - offset..line.span().end - offset));
        }
    }
    lines.extend(list_start.map(|start| whole.after(start - offset)));
    lines
}
