//! A session keeps some symbols from one source to the next. Its answers must not show that.

use manglescope::{Options, Session, mangle};

const TARGETS: [&str; 2] = ["x86_64-linux-gnu", "x86_64-pc-windows-msvc"];

/// Enough functions that nothing depends on to make their reuse worth a try.
fn padding(name: &str, count: usize) -> String {
    (0..count).map(|index| format!("void {name}{index}(long, char*, Item&) {{}}\n")).collect()
}

fn assert_as_if_new(session: &mut Session, source: &str, options: &Options) {
    assert_eq!(session.mangle(source, options), mangle(source, options), "{source}");
}

/// Each could change what another declaration means, or which symbols the source has.
const DECLARATIONS: [&str; 26] = [
    "void edited(int);",
    "void edited(int,\n\n std::vector<Item> items) { int local = 1; }",
    "static void edited(Item) {}",
    "extern \"C\" int edited(char);",
    "extern \"C\" { int edited(char); }",
    "void edited(struct Later*);",
    "void edited(Unknown);",
    "void edited(Unknown::Inner);",
    "void edited() { helper(); }",
    "void edited() { generic(1); }",
    "void edited() { static int count; }",
    "void edited() { []{}(); }",
    "void edited() { Shape shape; }",
    "void edited(Owner) {}",
    "void edited(decltype(unnamed));",
    "void edited(int Later::*);",
    "void edited(Box<IsWhole<Late>::value>);",
    "void edited(Box<__COUNTER__>);",
    "void edited() { early1(0, 0, item); }",
    "void edited(int); /*",
    "void edited(\n#define long short\n);",
    "void edited(int), other(int);",
    "void late1(long, char*, Item&);",
    "void edited(int)",
    "int* begin(Item&);",
    "void edited() = delete;",
];

#[test]
fn any_declaration_can_take_the_place_of_any_other() {
    let (early, late) = (padding("early", 12), padding("late", 12));
    let source = |declaration: &str| {
        format!(
            "struct Item {{}} item; struct Late; struct {{}} unnamed; template <int> struct Box;
            template <class T, int = 1> struct IsWhole {{ static const bool value = false; }};
            template <class T> struct IsWhole<T, !!sizeof(T)> {{ static const bool value = true; }};
            inline void helper() {{}} template <class T> void generic(T) {{}}
            struct Shape {{ virtual void draw() {{}} }}; struct Owner {{ ~Owner() {{}} }};
            namespace shop {{\n{early}\n{declaration}\n{late}
            struct Late; void whole(Box<IsWhole<::Late>::value>); /* */
            void counted(Box<__COUNTER__>); void guessed(Unknown*); }}
            struct Late {{}}; void now(Box<IsWhole<Late>::value>); namespace shop {{}}"
        )
    };
    for options in TARGETS.map(|triple| Options::for_target(triple).unwrap()) {
        let mut session = Session::new();
        // A source with an error is always read whole.
        assert_eq!(mangle(&source(DECLARATIONS[0]), &options).errors, []);
        for declaration in DECLARATIONS {
            for step in [DECLARATIONS[0], declaration, &declaration.replace("edited", "edit")] {
                assert_as_if_new(&mut session, &source(step), &options);
            }
        }
    }
}

#[test]
fn a_declaration_can_be_typed_and_deleted_key_by_key() {
    let typed = "<Item>& items, int (*then)(Box<__LINE__>)";
    let source = |length: usize| {
        let (early, late, typed) = (padding("early", 3), padding("late", 3), &typed[..length]);
        format!(
            "struct Item; template <int> struct Box;\n{early}void é(std::vector{typed});\n{late}\
             void last(Box<__LINE__>);"
        )
    };
    let (options, mut session) = (Options::default(), Session::new());
    for length in (0..=typed.len()).chain((0..typed.len()).rev()) {
        assert_as_if_new(&mut session, &source(length), &options);
        assert_as_if_new(&mut session, &source(length).replace('é', "\nnamed"), &options);
    }
}

fn assert_edit_is_as_if_new(source: &str, edited: &str, options: &Options) {
    let source = format!("struct Item {{}};\n{}{source}", padding("early", 12));
    let mut session = Session::new();
    assert_eq!(session.mangle(&source, options).errors, []);
    assert_as_if_new(&mut session, &source.replace("edited(int)", edited), options);
    assert_as_if_new(&mut session, &source, options);
}

#[test]
fn a_chosen_argument_can_name_any_function() {
    let mut options = Options::default();
    options.choices.insert("arguments:run".into(), "handler".into());
    let source = "void edited(int); void handler(); template <void (*F)()> void run() {}";
    assert_edit_is_as_if_new(source, "edited(long)", &options);
}

#[test]
fn a_trait_keeps_the_answer_that_it_gave_for_an_incomplete_class() {
    let asked = "Box<std::is_convertible<D*, B*>::value>";
    let source = |before: &str| {
        format!(
            "struct B {{}}; struct D; template <bool> struct Box; void edited(int); {before}
            struct D : B {{}}; void after({asked}); void after();"
        )
    };
    let options = Options::default();
    assert_edit_is_as_if_new(&source(""), &format!("edited({asked})"), &options);
    assert_edit_is_as_if_new(&source(&format!("void before({asked});")), "edited(long)", &options);
}

#[test]
fn skipped_functions_count_against_the_limit_on_steps() {
    let slow = |(name, count)| format!("void {name}(char (*)[sum({count})]);\n");
    let source: String = ["one", "two", "six", "ten"].into_iter().zip(20_000..).map(slow).collect();
    let sum = "constexpr long sum(long n) { long s = 0; for (long i = 0; i < n; i++) s += i % 7; return s; }";
    let (source, edited) =
        (format!("{sum}\n{source}void edited(int);"), "edited(char (*)[sum(20009)])");
    let options = Options::default();
    assert_ne!(mangle(&source.replace("edited(int)", edited), &options).errors, []);
    assert_edit_is_as_if_new(&source, edited, &options);
}
