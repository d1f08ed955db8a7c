//! The document as a URL fragment, and back. Keys and their meanings never change: see docs/page.md.

mod look;

use std::rc::Rc;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use manglescope_protocol::analysis::ReadAs;
use manglescope_protocol::target::{ExtendedType, Target};
use manglescope_protocol::{Language, Options, Stdlib};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::document::{Document, Focus, MOST_ROWS, Row, View, as_typed};
use crate::text::shortened;

const VERSION: &str = "1";
/// A link that has the first of these and lacks the second has lost its end. Unlike a length or a
/// checksum, they survive editing by hand and a mail program's own percent-encoding.
const OPENING: &str = "until=end";
const CLOSING: &str = "end=1";
/// Compressing more than this well would hold up the page.
const WELL_COMPRESSED_BYTES: usize = 64 << 10;
/// A shorter link stays readable.
const COMPRESS_FROM_BYTES: usize = 600;
/// More text than this is not put in a link.
const LINKED_TEXT_BYTES: usize = 1 << 20;
/// Percent-encoding can triple the text.
const INFLATED_BYTES: usize = 4 * LINKED_TEXT_BYTES;
const READ_AS: [(&str, ReadAs); 2] = [("source", ReadAs::Source), ("log", ReadAs::Log)];
const SPELLINGS: [(&str, bool); 2] = [("exact", false), ("readable", true)];
const SWITCH: [(&str, bool); 2] = [("0", false), ("1", true)];
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b',').remove(b':').remove(b'@');
/// All that must be escaped in what is compressed. More would double the work on a long text.
const SEPARATORS: &AsciiSet = &AsciiSet::EMPTY.add(b'%').add(b'&').add(b'=');

/// Whether a link can hold all of the document's text.
pub fn fits(document: &Document) -> bool {
    document.text_bytes() <= LINKED_TEXT_BYTES
}

/// The fragment, without its `#`.
pub fn write(document: &Document) -> String {
    if fits(document) && document.text_bytes() > WELL_COMPRESSED_BYTES {
        return format!("v={VERSION}&z={}", deflate(&pairs(document, SEPARATORS)));
    }
    let pairs = pairs(document, ESCAPED);
    if pairs.len() >= COMPRESS_FROM_BYTES {
        let packed = deflate(&pairs);
        if packed.len() < pairs.len() * 4 / 5 {
            return format!("v={VERSION}&z={packed}");
        }
    }
    format!("v={VERSION}&{OPENING}{pairs}&{CLOSING}")
}

fn pairs(document: &Document, escaped: &'static AsciiSet) -> String {
    let mut pairs = String::new();
    let mut put = |key: &str, value: &str, is_wanted: bool| {
        if is_wanted {
            for (lead, text) in [('&', key), ('=', value)] {
                pairs.push(lead);
                pairs.extend(utf8_percent_encode(text, escaped));
            }
        }
    };
    let Document { view, options, focus, .. } = document;
    let usual = Document::default();
    let text = |text: &Rc<str>| if fits(document) { text.clone() } else { "".into() };
    // What is on screen is written even where it is the first example, which a later release may change.
    put("embed", "1", document.is_embedded);
    put("view", &view_key(*view), *view != usual.view);
    put("lesson", document.lesson.as_deref().unwrap_or_default(), document.lesson.is_some());
    put("rule", document.rule.as_deref().unwrap_or_default(), document.rule.is_some());
    put("lang", options.language.as_str(), options.language != usual.options.language);
    let diff_language = document.diff_language;
    put("diff-lang", diff_language.as_str(), diff_language != usual_diff_language(document));
    put("target", options.target.triple(), options.target != usual.options.target);
    put("msvc", document.msvc_target.triple(), document.msvc_target != usual.msvc_target);
    put("compiler", &options.compiler.to_string(), options.compiler != usual.options.compiler);
    put("stdlib", options.effective_stdlib().as_str(), options.stdlib.is_some());
    put("bf16", options.bf16.map_or("", |bf16| bf16.as_str()), options.bf16.is_some());
    for (key, value) in &options.choices {
        put(&format!("assume.{key}"), value, true);
    }
    let variant = focus.variants.get(focus.pane).copied().unwrap_or(0);
    let has_others = focus.variants != Focus::default().on_symbol(focus.pane, variant).variants;
    put("variants", &focus.variants.map(|variant| variant.to_string()).join(","), has_others);
    for (key, index) in [
        ("entity", focus.entity),
        ("pane", focus.pane),
        ("variant", variant),
        ("candidate", document.candidate),
    ] {
        put(key, &index.to_string(), index > 0);
    }
    put("at", &focus.at.unwrap_or_default().to_string(), focus.at.is_some());
    for (value, kind) in READ_AS {
        put("as", value, document.read_as == Some(kind));
    }
    for (value, readable) in SPELLINGS {
        put("text", value, document.readable == Some(readable));
    }
    put("names", "0", !document.names_repeats);
    for (value, shows) in SWITCH {
        put("diagram", value, document.shows_diagram == Some(shows));
    }
    for (key, value) in look::pairs(&document.look) {
        put(key, &value, !value.is_empty());
    }
    put("caption", &document.caption, !document.caption.is_empty());
    put("quiz", &document.quiz.as_ref().map(text).unwrap_or_default(), document.quiz.is_some());
    let has_rows = *view == View::Targets || document.rows != usual.rows;
    for row in &document.rows {
        put("row", &write_row(row), has_rows);
    }
    let implied = if has_rows { FIRST_TWO } else { usual.pair };
    put("pair", &format!("{},{}", document.pair[0], document.pair[1]), document.pair != implied);
    put("chart", document.charted.name(), document.charted != usual.charted);
    for (key, side) in ["a", "b"].into_iter().zip(&document.diff) {
        put(key, &text(side), *view == View::Diff || document.diff != usual.diff);
    }
    put(
        "in",
        &text(&document.input),
        matches!(view, View::Explore | View::Targets) || document.input != usual.input,
    );
    pairs
}

/// A link to Diff that has only `lang` means it for Diff.
fn usual_diff_language(document: &Document) -> Language {
    if document.view == View::Diff { document.options.language } else { Language::Cxx }
}

pub fn view_key(view: View) -> String {
    view.title().to_ascii_lowercase()
}

/// The pair of a link that gives its rows and no pair.
const FIRST_TWO: [usize; 2] = [0, 1];

fn write_row(row: &Row) -> String {
    let bf16 = row.bf16.map(|bf16| format!(",{bf16}")).unwrap_or_default();
    let stdlib = row.stdlib.map(|stdlib| format!(",{stdlib}")).unwrap_or_default();
    format!("{},{}{bf16}{stdlib}", row.target, row.compiler)
}

/// All that could be read from a fragment, and a message if some of it could not.
pub fn read(fragment: &str) -> (Document, Option<String>) {
    let mut reader = Reader::default();
    reader.read_pairs(fragment.strip_prefix('#').unwrap_or(fragment), true);
    let Reader {
        mut document,
        options,
        rows,
        pair,
        pane,
        variant,
        diff_language,
        is_open,
        mut problem,
    } = reader;
    if is_open {
        problem = Some("its end is cut off, so the text may be incomplete".to_owned());
    }
    if options.stdlib == Some(Stdlib::Msvc) && !options.target.is_msvc() {
        problem.get_or_insert("`stdlib=msvc` needs an MSVC target".to_owned());
    }
    let adopted = document.adopt(options);
    document.diff_language = diff_language.unwrap_or(usual_diff_language(&document));
    document.focus.pane = pane.unwrap_or(adopted);
    if let Some(variant) = variant {
        document.focus = document.focus.on_symbol(document.focus.pane, variant);
    }
    if !rows.is_empty() {
        (document.rows, document.pair) = (rows, FIRST_TWO);
    }
    document.pair = pair.unwrap_or(document.pair);
    if document.pair.iter().any(|&row| row >= document.rows.len()) {
        document.pair = [0, 1.min(document.rows.len() - 1)];
    }
    (
        document,
        problem.map(|problem| {
            format!("This link is damaged: {problem}. What could be read is shown.")
        }),
    )
}

#[derive(Default)]
struct Reader {
    document: Document,
    options: Options,
    rows: Vec<Row>,
    pair: Option<[usize; 2]>,
    pane: Option<usize>,
    variant: Option<usize>,
    diff_language: Option<Language>,
    /// Whether the link has promised an end that has not come.
    is_open: bool,
    problem: Option<String>,
}

impl Reader {
    fn read_pairs(&mut self, pairs: &str, may_inflate: bool) {
        for pair in pairs.split('&').filter(|pair| !pair.is_empty()) {
            let outcome = match pair.split_once('=') {
                _ if [OPENING, CLOSING].contains(&pair) => {
                    self.is_open = pair == OPENING;
                    Ok(())
                }
                // The mark that promises an end can be cut too.
                _ if OPENING.starts_with(pair) => Err("its end is cut off".to_owned()),
                Some(("z", packed)) if may_inflate => {
                    inflate(packed).map(|pairs| self.read_pairs(&pairs, false))
                }
                Some((key, value)) => {
                    decode(key).and_then(|key| self.read_pair(&key, &decode(value)?))
                }
                None => Err(format!("`{}` has no value", shortened(pair, 40))),
            };
            self.problem = self.problem.take().or(outcome.err());
        }
    }

    fn read_pair(&mut self, key: &str, value: &str) -> Result<(), String> {
        match key {
            "v" if value != VERSION => Err(format!(
                "its version, `{}`, is not one that this page knows",
                shortened(value, 40)
            )),
            _ => self
                .set(key, value)
                .ok_or_else(|| format!("`{}` is not a value of `{key}`", shortened(value, 40))),
        }
    }

    fn set(&mut self, key: &str, value: &str) -> Option<()> {
        let Self { document, options, .. } = self;
        match key {
            "view" => {
                document.view = View::ALL.into_iter().find(|&view| view_key(view) == value)?
            }
            "in" => document.input = as_typed(value),
            "lang" => options.language = value.parse().ok()?,
            "diff-lang" => self.diff_language = Some(value.parse().ok()?),
            "target" => options.target = value.parse().ok()?,
            "msvc" => {
                document.msvc_target = Target::find(value).filter(|target| target.is_msvc())?
            }
            "compiler" => options.compiler = value.parse().ok()?,
            "stdlib" => options.stdlib = Some(value.parse().ok()?),
            "bf16" => options.bf16 = Some(value.parse().ok()?),
            "entity" => document.focus.entity = value.parse().ok()?,
            "pane" => self.pane = Some(value.parse().ok()?),
            "variant" => self.variant = Some(value.parse().ok()?),
            "variants" => {
                for (variant, text) in document.focus.variants.iter_mut().zip(value.split(',')) {
                    *variant = text.parse().ok()?;
                }
            }
            "as" => document.read_as = Some(chosen(READ_AS, value)?),
            "at" => document.focus.at = Some(value.parse().ok()?),
            "text" => document.readable = Some(chosen(SPELLINGS, value)?),
            "names" => document.names_repeats = chosen(SWITCH, value)?,
            "diagram" => document.shows_diagram = Some(chosen(SWITCH, value)?),
            "embed" => document.is_embedded = chosen(SWITCH, value)?,
            "caption" => document.set_caption(value),
            "quiz" => document.quiz = Some(value.into()),
            "sel" | "zoom" | "fold" | "unfold" | "step" => {
                look::set(Rc::make_mut(&mut document.look), key, value)?
            }
            "row" => {
                let row = read_row(value).filter(|_| self.rows.len() < MOST_ROWS)?;
                self.rows.push(row)
            }
            "pair" => {
                let (first, second) = value.split_once(',')?;
                self.pair = Some([first.parse().ok()?, second.parse().ok()?])
            }
            "chart" => document.charted = ExtendedType::find(value)?,
            "a" => document.diff[0] = as_typed(value),
            "b" => document.diff[1] = as_typed(value),
            "candidate" => document.candidate = value.parse().ok()?,
            "lesson" => document.lesson = Some(value.to_owned()),
            "rule" => document.rule = Some(value.to_owned()),
            // Any other key may belong to a later release.
            _ => options
                .choices
                .extend(key.strip_prefix("assume.").map(|key| (key.to_owned(), value.to_owned()))),
        }
        Some(())
    }
}

fn chosen<T>(choices: [(&str, T); 2], value: &str) -> Option<T> {
    choices.into_iter().find(|(own, _)| *own == value).map(|(_, choice)| choice)
}

fn read_row(text: &str) -> Option<Row> {
    let mut fields = text.split(',');
    let mut row = Row::new(fields.next()?.parse().ok()?);
    row.compiler = fields.next().map(str::parse).transpose().ok()?.unwrap_or_default();
    for field in fields {
        match field.parse() {
            Ok(bf16) => row.bf16 = Some(bf16),
            Err(_) => row.stdlib = Some(field.parse().ok().filter(|&own| suits(own, row.target))?),
        }
    }
    Some(row)
}

fn suits(library: Stdlib, target: &Target) -> bool {
    (library == Stdlib::Msvc) == target.is_msvc()
}

/// A plus stays a plus, as in `lang=c++` and `operator+`.
fn decode(text: &str) -> Result<String, String> {
    percent_decode_str(text)
        .decode_utf8()
        .map(String::from)
        .map_err(|_| "it holds text that is not UTF-8".to_owned())
}

/// zlib's checksum tells a damaged link from a sound one.
fn deflate(pairs: &str) -> String {
    let level = if pairs.len() <= WELL_COMPRESSED_BYTES { 6 } else { 1 };
    URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(pairs.as_bytes(), level))
}

fn inflate(packed: &str) -> Result<String, String> {
    const BROKEN: &str = "its compressed part is cut short or altered";
    let bytes = URL_SAFE_NO_PAD.decode(packed).map_err(|_| BROKEN)?;
    let bytes = decompress_to_vec_zlib_with_limit(&bytes, INFLATED_BYTES).map_err(|error| {
        match error.status {
            TINFLStatus::HasMoreOutput => {
                format!("it inflates to more than {} MB", INFLATED_BYTES >> 20)
            }
            _ => BROKEN.to_owned(),
        }
    })?;
    Ok(String::from_utf8(bytes).map_err(|_| BROKEN)?)
}

#[cfg(test)]
mod tests {
    use manglescope_protocol::target::Compiler;
    use manglescope_protocol::{Bf16, Language};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn one_of<T: Clone + std::fmt::Debug + 'static>(
        values: impl Iterator<Item = T>,
    ) -> impl Strategy<Value = T> {
        prop::sample::select(values.collect::<Vec<_>>())
    }

    prop_compose! {
        fn row()(target in one_of(Target::all()), compiler in one_of(Compiler::all()), bf16 in prop::option::of(one_of(Bf16::all())), stdlib in prop::option::of(one_of(Stdlib::all()))) -> Row { Row { target, compiler, bf16, stdlib: stdlib.filter(|&own| suits(own, target)) } }
    }

    prop_compose! {
        fn options()(row in row(), stdlib in prop::option::of(one_of(Stdlib::all())), language in one_of(Language::all()), choices in prop::collection::btree_map(".{0,9}", ".{0,9}", 0..3)) -> Options {
            let mut options = Document::default().options_for(&row);
            (options.stdlib, options.language, options.choices) = (stdlib, language, choices);
            options
        }
    }

    prop_compose! {
        fn document()(view in one_of(View::ALL.into_iter()), texts in prop::array::uniform3(".{0,40}"), repeats in 1..60usize, options in options(), rows in prop::collection::vec(row(), 2..9),
            (entity, pane, variant, at) in (0..3usize, 0..3usize, 0..3usize, prop::option::of(0..99usize)), readable: Option<bool>, names_repeats: bool, is_embedded: bool, caption in "\\PC{0,9}", charted in one_of(ExtendedType::all()), lesson in prop::option::of(".{0,9}"), rule in prop::option::of(".{0,9}")) -> Document {
            let [input, a, b] = texts.map(|text| as_typed(&text.repeat(repeats)));
            let mut document = Document { view, input, diff: [a, b], pair: [rows.len() - 1, 0], candidate: variant, rows, readable, names_repeats, shows_diagram: readable, is_embedded, caption, quiz: lesson.as_deref().map(Into::into), charted, lesson, rule, ..Document::default() };
            document.adopt(options);
            Document { focus: Focus { entity, pane, variants: [variant, entity, pane], at }, read_as: at.map(|at| READ_AS[at % 2].1), ..document }
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_link_restores_its_document(document in document()) {
            prop_assert_eq!(read(&write(&document)), (document, None));
        }

        #[test]
        fn any_fragment_gives_a_document_that_links_again(fragment in "((v|z|in|row|pair|pane|target|assume.x|sel|fold|unfold|step|.)=?(spir64|all|[0-9]-[0-9]|[0-9],[0-9]|%[0-9A-F]{2}|.){0,3}&?){0,9}") {
            let (document, _) = read(&fragment);
            prop_assert!(document.pair.iter().all(|&row| row < document.rows.len()));
            prop_assert_eq!(read(&write(&document)), (document, None));
        }
    }

    #[test]
    fn a_person_can_write_a_link() {
        let (document, problem) =
            read("#in=int%20operator+(A,A)&lang=c++&target=x86_64-pc-windows-msvc&later=1");
        assert_eq!(
            (&*document.input, document.focus.pane, problem),
            ("int operator+(A,A)", 1, None)
        );
    }

    #[test]
    fn a_long_text_comes_back_whole() {
        let input = "int é = a &b %20 + c; // #\n".repeat(WELL_COMPRESSED_BYTES / 9).into();
        let document = Document { input, ..Document::default() };
        assert_eq!(read(&write(&document)), (document, None));
    }

    #[test]
    fn a_link_cut_short_is_reported() {
        let link =
            write(&Document { input: "void f(int);\n".repeat(99).into(), ..Document::default() });
        assert!(link.starts_with("v=1&z=") && link.len() < 200);
        assert!(read(&link[..link.len() - 4]).1.unwrap().contains("cut short"));
    }

    #[test]
    fn a_plain_link_is_reported_wherever_it_is_cut() {
        let link = write(&Document { input: "int A::f() const".into(), ..Document::default() });
        for end in "v=1&u".len()..link.len() {
            assert!(read(&link[..end]).1.is_some(), "{}", &link[..end]);
        }
        assert_eq!(read(&link.replace("%20const", "").replace("%28", "(")).1, None);
    }

    #[test]
    fn inflation_is_limited() {
        let packed = URL_SAFE_NO_PAD
            .encode(miniz_oxide::deflate::compress_to_vec_zlib(&vec![b'a'; INFLATED_BYTES + 1], 1));
        assert!(read(&format!("z={packed}")).1.unwrap().contains("more than 4 MB"));
    }
}
