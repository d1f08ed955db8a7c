//! Holds the texts of `texts/` to the engine, and to Clang.

use std::collections::BTreeSet;
use std::io::Write;
use std::process::{Command, Stdio};

use manglescope::{Language, Session, demangle, mangle};
use manglescope_protocol::explanation::{Explain, Explanation};
use manglescope_protocol::learn::{FindReaders, Mistake};

use super::generate;
use super::library::{Block, Library, Section, options};
use super::markup::{Inline, inlines};
use super::question::Question;
use super::reference::named_rules;
use super::search::{Found, search};
use crate::permalink;
use crate::selection::Explained;

pub fn explain(symbol: &str) -> Explanation {
    Session::new().ask(Explain { symbol: symbol.into(), language: Language::Cxx })
}

fn library() -> Library {
    Library::new(Session::new().ask(Library::request()))
}

fn found<'a>(query: &str, library: &'a Library) -> Vec<Found<'a>> {
    search(query, &Session::new().ask(FindReaders { piece: query.trim().into() }), library)
}

impl Question {
    fn mistake(&self, answer: &str) -> Option<Mistake> {
        Session::new().ask(self.check(answer))
    }
}

fn examples(lesson: &Section) -> impl Iterator<Item = Block> + use<> {
    lesson.blocks().filter(|block| !matches!(block.kind, "" | "codes" | "log"))
}

fn all_examples() -> Vec<Block> {
    library().lessons.iter().flat_map(examples).collect()
}

fn generated(level: &Section, count: u32) -> Vec<Question> {
    let words = library().words;
    let make = |seed| {
        let (request, question) = generate::question(level, &words, seed);
        question(Session::new().ask(request)).expect(level.id)
    };
    (0..count).map(make).collect()
}

/// The lessons' own question about a symbol.
fn question(symbol: &str, kind: &str) -> Question {
    let blocks = all_examples();
    Question::new(
        blocks.iter().find(|block| (block.symbol(), block.kind) == (symbol, kind)).unwrap(),
    )
}

#[test]
fn productions_link_only_to_listed_rules() {
    let library = library();
    for id in library.rules.iter().flat_map(named_rules) {
        assert!(library.rule(id).is_some(), "{id}");
    }
}

#[test]
fn the_reference_names_real_codes_and_rules() {
    let library = library();
    for (code, (symbol, span)) in library.codes.iter().zip(Library::request().pieces) {
        let explained = Explained::from(explain(&symbol));
        let node = explained.node(&span);
        assert_eq!((&*explained.rule(node).id, &node.span), (code.rule, &span), "{}", code.code);
    }
    for id in library.choices.blocks().flat_map(|choice| choice.body.split(' ')) {
        assert!(library.rule(id).is_some(), "{id}");
    }
}

#[test]
fn the_cheat_sheet_names_real_codes_and_rules() {
    let library = library();
    for block in library.sheet.iter().flat_map(Section::blocks) {
        let words = block.arguments.split(' ');
        match block.kind {
            "rules" => words.for_each(|id| assert!(library.rule(id).is_some(), "{id}")),
            _ => assert_eq!(
                library.listed_codes(&block).count(),
                words.count() - 1,
                "{}",
                block.arguments
            ),
        }
    }
}

#[test]
fn rules_are_found_by_code_and_by_concept() {
    let library = library();
    for (query, first) in [
        ("Dp", "pack-expansion"),
        ("pack", "argument-pack"),
        ("packs", "argument-pack"),
        ("variadic", "argument-pack"),
        ("S1_", "substitution"),
        ("??0", "msvc-structor"),
        ("j", "builtin-type"),
        ("unsigned long", "builtin-type"),
        ("pL", "operator-name"),
        ("_N", "msvc-builtin"),
        ("?_7", "msvc-generated-name"),
        ("??_7", "msvc-generated-name"),
        ("??_U", "msvc-operator"),
        ("PEA", "msvc-pointer"),
        ("PKc", "pointer-type"),
        (" Lambda ", "closure-type-name"),
        ("noexcept", "exception-spec"),
        ("msvc convention", "msvc-convention"),
    ] {
        assert_eq!(found(query, &library)[0].rule.id, first, "{query}");
    }
    assert!(found("no such thing as this", &library).is_empty());
    assert_eq!(found("", &library).len(), library.rules.len());
}

#[test]
fn the_engine_writes_the_symbol_of_each_source_that_is_shown() {
    for block in all_examples() {
        assert!(
            matches!(block.kind, "show" | "symbol" | "step" | "also" | "read" | "write"),
            "{}",
            block.kind
        );
        assert_eq!(permalink::read(block.keys()).1, None);
        let options = options(block.keys());
        let explanation = Session::new()
            .ask(Explain { symbol: block.symbol().into(), language: options.language });
        assert_eq!(
            (&explanation.error, &explanation.canonical),
            (&None, &None),
            "{}",
            block.symbol()
        );
        if matches!(block.kind, "show" | "write") {
            let mangled = mangle(block.source(), &options);
            assert_eq!(
                (&mangled.errors[..], &mangled.assumptions[..]),
                (&[][..], &[][..]),
                "{}",
                block.source()
            );
            assert!(mangled.symbols().any(|symbol| symbol == block.symbol()), "{}", block.source());
        }
    }
}

#[test]
fn the_prose_quotes_only_its_own_lessons_symbols_and_links_to_real_rules() {
    let library = library();
    for lesson in &library.lessons {
        let symbols: Vec<_> = examples(lesson).map(|block| block.symbol()).collect();
        for block in lesson.blocks() {
            let mut pending = if block.kind.is_empty() { inlines(block.body) } else { Vec::new() };
            while let Some(inline) = pending.pop() {
                match inline {
                    Inline::Bytes(bytes) => assert!(
                        symbols.iter().any(|symbol| symbol.contains(bytes)),
                        "{}: {bytes}",
                        lesson.id
                    ),
                    Inline::Rule { label, id } => {
                        assert!(library.rule(id).is_some(), "{id}");
                        pending.extend(inlines(label));
                    }
                    Inline::Plain(plain) => {
                        assert!(!plain.contains(['`', '{', '*', '[']), "{plain}")
                    }
                    Inline::Code(code) => assert!(!code.starts_with("_Z"), "{code}"),
                    Inline::Stressed(_) => {}
                }
            }
            if let ("codes", Some((rule, codes))) = (block.kind, block.arguments.split_once(' ')) {
                let is_listed =
                    |word| library.codes.iter().any(|code| (code.rule, code.code) == (rule, word));
                assert!(codes.split(' ').all(is_listed), "{codes}");
            }
        }
    }
}

#[test]
fn each_log_gets_the_causes_that_its_lesson_tells_of() {
    let blocks = library().lessons.into_iter().flat_map(|lesson| lesson.blocks());
    let logs: Vec<_> = blocks.filter(|block| block.kind == "log").collect();
    assert!(!logs.is_empty());
    for block in logs {
        let library =
            manglescope::binary::read(super::failure::LIBRARY, block.listing().as_bytes());
        let verdict = manglescope::why::why(block.source(), library.ok().as_slice()).unwrap();
        let causes: Vec<_> = verdict.missing.iter().map(|own| &*own.causes[0]).collect();
        assert_eq!(causes.join(" "), block.symbol());
    }
}

#[test]
fn each_lesson_has_hinted_exercises_in_both_directions() {
    for lesson in library().lessons {
        let kinds: BTreeSet<_> = lesson.exercises().map(|block| block.kind).collect();
        assert_eq!(kinds.len(), 2, "{}", lesson.id);
        assert!(lesson.exercises().all(|block| !block.hint().is_empty()), "{}", lesson.id);
    }
}

#[test]
fn every_id_that_a_link_may_hold_is_still_there() {
    let Library { lessons, levels, .. } = library();
    let released = "first-symbol builtin-types pointers nested-names substitutions templates \
        standard-library function-types special-names lambdas msvc bf16 dialects long-symbols packs constraints abi-tags practice-1 \
        practice-2 practice-3 practice-4 practice-5 practice-6 practice-7";
    for id in released.split(' ') {
        assert_eq!(lessons.iter().chain(&levels).filter(|known| known.id == id).count(), 1, "{id}");
    }
}

#[test]
fn a_reading_is_right_in_any_spelling() {
    for (symbol, answers) in [
        ("_Z4stopv", &["stop()", " void stop(void); ", "`int stop()`"][..]),
        ("_Z5scalefj", &["scale(float, unsigned)", "void scale(float x, unsigned int n)"]),
        ("_Z3addRKiPd", &["add(const int&, double*)", "add(int const &,double *)"]),
        ("_ZN3gfx5Image6resizeEif", &["void gfx::Image::resize(int w, float h)"]),
        ("_Z4linkRK4NodePS_S1_", &["link(const Node&, Node*, const Node&)"]),
        ("_ZN4ListIcE3addEPc", &["List<char>::add(char *)", "void List<char>::add(char* item)"]),
        (
            "_ZNSt6vectorIiSaIiEE9push_backERKi",
            &[
                "std::vector<int>::push_back(const int&)",
                "void std::vector<int, std::allocator<int>>::push_back(const int& value)",
            ],
        ),
        ("_Z4eachPFvcEi", &["void each(void (*visit)(char), int)"]),
        ("_ZN5PointC1ERKS_", &["Point::Point(const Point&)"]),
        ("_ZZ4tickiE4last", &["tick(int)::last"]),
        ("?area@geo@@YANMH@Z", &["double geo::area(float, int)"]),
        ("_Z4loadPKDF16bi", &["load(const __bf16*, int)", "load(const std::bfloat16_t*, int)"]),
        ("_Z4takeP4ListIJfblEE", &["take(List<float, bool, long>*)"]),
        ("_Z4testITk5SmallcEbPT_", &["bool test<char>(char*)"]),
        ("_Z3runB4fasti", &["run[abi:fast](int)"]),
        (
            "_ZNKSt3mapINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEEiSt4lessIS5_ESaISt4pairIKS5_iEEE4sizeEv",
            &[
                "size",
                "std::map<std::string, int>::size",
                "std::map<std::string, int>::size() const",
            ],
        ),
        ("_Z3dotDv2_fS_", &["dot(float2, float2)"]),
    ] {
        for answer in answers {
            assert_eq!(question(symbol, "read").mistake(answer), None, "{answer}");
        }
    }
}

#[test]
fn a_wrong_answer_is_told_what_it_means_and_where_it_goes_astray() {
    for (symbol, kind, answer, meaning, astray, marked) in [
        (
            "_Z6repeatcl",
            "write",
            "_Z6repeatci",
            "means `repeat(char, int)`",
            "as far as `_Z6repeatc`",
            "i",
        ),
        (
            "_Z6repeatcl",
            "write",
            "_Z6repeatclb",
            "`repeat(char, long, bool)`",
            "should end there",
            "b",
        ),
        ("_Z6repeatcl", "write", "_Z6repeatc", "`repeat(char)`", "but yours ends", ""),
        ("_Z6repeatcl", "write", "_Z9repeatcl", "cannot be read", "the name `repeat`", "9repeatcl"),
        ("_Z6repeatcl", "write", "é", "cannot be read", "at once", "é"),
        (
            "_ZN2ui4View3addEPS0_",
            "write",
            "_ZN2ui4View3addEPS_",
            "`ui::View::add(ui*)`",
            "second entry",
            "S_",
        ),
        (
            "_ZN2ui4View3addEPS0_",
            "write",
            "_ZN2ui4View3addEPN2ui4ViewE",
            "the right thing",
            "second entry",
            "N",
        ),
        ("_Z5scalefj", "read", "scale(float, int)", "`_Z5scalefi`", "parameter 2", "j"),
        ("_Z3addRKiPd", "read", "add(int&, double*)", "`_Z3addRiPd`", "parameter 1", "K"),
    ] {
        let mistake = question(symbol, kind).mistake(answer).unwrap();
        assert!(
            mistake.meaning.contains(meaning) && mistake.astray.contains(astray),
            "{mistake:?}"
        );
        let (text, span) = mistake.marked.unwrap();
        assert_eq!(&text[span], marked, "{answer}");
    }
    for answer in ["", "_Z4stopv", "stop(", "stop", "struct stop;", &"(".repeat(9999)] {
        assert!(question("_Z4stopv", "read").mistake(answer).is_some(), "{answer}");
    }
    assert_eq!(question("_Z6repeatcl", "write").mistake(" _Z 6repeat c l\n"), None);
}

#[test]
fn each_level_gives_varied_questions_whose_answers_are_accepted() {
    for level in library().levels {
        let questions = generated(&level, 60);
        let symbols: BTreeSet<_> = questions.iter().map(|question| &question.symbol).collect();
        assert!(symbols.len() > 50, "{}", level.id);
        for question in &questions {
            let Question { is_reading, symbol, source, .. } = question;
            // A comment makes the engine mangle the answer, and not just compare it.
            let text = demangle(symbol)
                .unwrap()
                .replacen('(', "(/* first */", 1)
                .replace("operator(/* first */", "operator(");
            let answer = if *is_reading { &text } else { &**symbol };
            assert_eq!(question.mistake(answer), None, "{source}");
        }
    }
}

const GPU_HEADER: &str = "#define __global__ __attribute__((global))
typedef struct __half half; struct __nv_bfloat16; typedef __INT64_TYPE__ int64_t; struct dim3 {};
int hipLaunchKernel(const void*, dim3, dim3, void**, __SIZE_TYPE__, void*);\n";

/// Whether Clang has the symbol among those that it emits or, failing that, declares.
fn clang_writes(keys: &str, source: &str, symbol: &str) -> bool {
    let options = options(keys);
    // HIP's handle has the name that CUDA only registers, so the host is compiled as HIP.
    let as_cuda = || format!("{GPU_HEADER}{source}");
    let (language, source) = match options.language {
        Language::Cxx => (&["-xc++", "-std=c++20"][..], source.to_owned()),
        Language::CudaHost => {
            (&["-xhip", "--cuda-host-only", "-nogpuinc", "-nogpulib"][..], as_cuda())
        }
        Language::CudaDevice => {
            (&["-xcuda", "--cuda-device-only", "-nogpuinc", "-nogpulib"][..], as_cuda())
        }
        Language::SyclHost => (
            &["-xc++", "-Xclang", "-fsycl-is-host"][..],
            source.replace("__builtin", "const char* name = __builtin"),
        ),
        _ => (&["-xcl", "-cl-std=CL2.0"][..], format!("__attribute__((overloadable)) {source}")),
    };
    let name = mangle(&source, &options).entities.last().map(|entity| entity.name.clone());
    let is_old_abi = options.stdlib == Some(manglescope::Stdlib::LibstdcxxOld);
    let filter = format!(
        "-ast-dump-filter={}",
        name.filter(|_| source.contains("#include")).unwrap_or_default()
    );
    [
        &["-S", "-emit-llvm", "-femit-all-decls", "-o-"][..],
        &["-fsyntax-only", "-Xclang", "-ast-dump=json", "-Xclang", &filter],
    ]
    .iter()
    .any(|output| {
        let mut clang = Command::new("clang-22");
        clang
            .args(["-w", "-target", options.target.triple()])
            .args(language)
            .args(is_old_abi.then_some("-D_GLIBCXX_USE_CXX11_ABI=0"))
            .args(*output)
            .arg("-");
        let mut child = clang.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{source}");
        let text = String::from_utf8(output.stdout).unwrap();
        text.split(['"', ' ', '\n', '(', '\\']).any(|word| word.trim_start_matches('@') == symbol)
    })
}

#[test]
#[ignore = "needs clang-22: ./dev compare runs it"]
fn clang_writes_the_symbols_of_the_lessons_and_of_the_practice() {
    let mut questions: Vec<_> = all_examples().iter().map(Question::new).collect();
    questions.extend(library().levels.iter().flat_map(|level| generated(level, 20)));
    questions.retain(|question| options(question.keys).language != Language::Numba);
    questions.retain(|question| question.source != question.symbol);
    println!("{} symbols", questions.len());
    questions.retain(|question| !clang_writes(question.keys, &question.source, &question.symbol));
    let wrong: Vec<_> =
        questions.iter().map(|question| (&question.source, &question.symbol)).collect();
    assert_eq!(wrong, []);
}
