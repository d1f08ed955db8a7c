//! Manglescope as a C library. cbindgen writes include/manglescope.h from this file.

#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_char};
use std::{ptr, slice};

use manglescope::{Options, Style};
use manglescope_json::{Failure, Fault, File, Unit, demangle, mangle, native};

/// How a call went.
#[repr(C)]
pub enum ManglescopeStatus {
    /// `*out` is the result.
    Ok = 0,
    /// `*out` is the result, but it rests on a guess. The job `mangle` tells which.
    Guessed = 1,
    /// The symbol, source, log or file is bad. From here on, `*out` says what is wrong.
    BadInput = 2,
    /// An argument is null, is not UTF-8, or has a value that is not known.
    BadUsage = 3,
    /// The engine met a fault of its own. Later calls still work.
    InternalError = 4,
}

/// A binary, or a listing of one.
#[repr(C)]
pub struct ManglescopeFile {
    /// What answers call the file.
    pub name: *const c_char,
    pub bytes: *const u8,
    pub length: usize,
}

/// Gives the symbols of a source, with a newline between each two.
///
/// `target` is a triple, and `language` is as the command's `--lang`. Null stands for
/// `x86_64-linux-gnu` and for `c++`.
///
/// # Safety
/// Each pointer is null or valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn manglescope_mangle(
    source: *const c_char,
    target: *const c_char,
    language: *const c_char,
    out: *mut *mut c_char,
) -> ManglescopeStatus {
    let result = native::with_session(|session| {
        // SAFETY: the caller's promise.
        let (source, target, language) =
            unsafe { (required(source)?, optional(target)?, optional(language)?) };
        let mut options = Options::default();
        if let Some(target) = target {
            options.target = target.parse().map_err(Failure::usage)?;
        }
        if let Some(language) = language {
            options.language = language.parse().map_err(Failure::usage)?;
        }
        let mangled = mangle::whole(session, source, None, &options);
        if let Some(error) = mangled.errors.first() {
            return Err(Failure::new(Fault::Input, error));
        }
        let is_sure = mangled.assumptions.is_empty();
        let status = if is_sure { ManglescopeStatus::Ok } else { ManglescopeStatus::Guessed };
        Ok((status, mangled.symbols().collect::<Vec<_>>().join("\n")))
    });
    // SAFETY: the caller's promise.
    unsafe { finish(result, in_words, out) }
}

/// Gives the text of one symbol, as LLVM spells it.
///
/// # Safety
/// Each pointer is null or valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn manglescope_demangle(
    symbol: *const c_char,
    out: *mut *mut c_char,
) -> ManglescopeStatus {
    let result = native::demangling(|| {
        // SAFETY: the caller's promise.
        let symbol = unsafe { required(symbol)? };
        Ok((ManglescopeStatus::Ok, demangle::symbol(symbol, Style::Llvm, Unit::Bytes)?))
    });
    // SAFETY: the caller's promise.
    unsafe { finish(result, in_words, out) }
}

/// Does a job: `mangle`, `demangle`, `demangle-text`, `explain`, `diff` or `why`. The arguments,
/// the answer and a failure are all JSON, as docs/bindings.md describes. Offsets count bytes.
///
/// # Safety
/// Each pointer is null or valid. `files` has `count` items, and each has `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn manglescope_call(
    job: *const c_char,
    arguments: *const c_char,
    files: *const ManglescopeFile,
    count: usize,
    out: *mut *mut c_char,
) -> ManglescopeStatus {
    let result = native::with_session(|session| {
        // SAFETY: the caller's promise.
        let (job, arguments, files) = unsafe {
            let files = items(files, count)?.iter().map(|file| {
                Ok(File { name: required(file.name)?, bytes: items(file.bytes, file.length)? })
            });
            (required(job)?, required(arguments)?, files.collect::<Result<Vec<_>, Failure>>()?)
        };
        let answer = manglescope_json::call(session, job, arguments, &files, Unit::Bytes)?;
        Ok((ManglescopeStatus::Ok, answer))
    });
    // SAFETY: the caller's promise.
    unsafe { finish(result, Failure::to_json, out) }
}

/// Frees a string that this library gave.
///
/// # Safety
/// It is null, or is as it was given and not yet freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn manglescope_free(text: *mut c_char) {
    if !text.is_null() {
        // SAFETY: `finish` made it with `into_raw`.
        drop(unsafe { CString::from_raw(text) });
    }
}

/// The release, such as `0.1.0`. It is not to be freed.
#[unsafe(no_mangle)]
pub extern "C" fn manglescope_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

fn is_null() -> Failure {
    Failure::usage("an argument is null")
}

unsafe fn optional<'a>(text: *const c_char) -> Result<Option<&'a str>, Failure> {
    // SAFETY: the caller's promise.
    let text = (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_str());
    text.transpose().map_err(|error| Failure::usage(format!("an argument is not UTF-8: {error}")))
}

unsafe fn required<'a>(text: *const c_char) -> Result<&'a str, Failure> {
    // SAFETY: the caller's promise.
    unsafe { optional(text) }?.ok_or_else(is_null)
}

unsafe fn items<'a, T>(first: *const T, count: usize) -> Result<&'a [T], Failure> {
    match count {
        0 => Ok(&[]),
        _ if first.is_null() => Err(is_null()),
        // SAFETY: the caller's promise.
        _ => Ok(unsafe { slice::from_raw_parts(first, count) }),
    }
}

fn in_words(failure: &Failure) -> String {
    match failure.start {
        Some(start) => format!("{} (at byte {start})", failure.message),
        None => failure.message.clone(),
    }
}

unsafe fn finish(
    result: Result<(ManglescopeStatus, String), Failure>,
    describe: fn(&Failure) -> String,
    out: *mut *mut c_char,
) -> ManglescopeStatus {
    if out.is_null() {
        return ManglescopeStatus::BadUsage;
    }
    let (status, text) = result.unwrap_or_else(|failure| {
        let status = match failure.fault {
            Fault::Input => ManglescopeStatus::BadInput,
            Fault::Usage => ManglescopeStatus::BadUsage,
            Fault::Internal => ManglescopeStatus::InternalError,
        };
        (status, describe(&failure))
    });
    // A source can spell a zero byte, as in an `asm` label.
    let text = CString::new(text.replace('\0', "\\0")).unwrap_or_default();
    // SAFETY: the caller's promise. What `out` points to may be uninitialized.
    unsafe { ptr::write(out, text.into_raw()) };
    status
}
