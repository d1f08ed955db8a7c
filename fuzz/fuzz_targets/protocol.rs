//! A request as the worker gets it, or a job's name, a space and its JSON, as a binding gives them.
//! Every answer can be sent and read back.
//!
//! A request may also be in JSON, where a text can grow with no length before it to be kept in step.

#![no_main]

use manglescope::Session;
use manglescope_json::{File, Unit};
use manglescope_protocol::{Request, Response};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut session = Session::new();
    let request = postcard::from_bytes::<Request>(bytes).ok();
    if let Some(request) = request.or_else(|| serde_json::from_slice(bytes).ok()) {
        let sent = postcard::to_stdvec(&session.answer(request)).unwrap();
        postcard::from_bytes::<Response>(&sent).unwrap();
    } else if let Some((job, arguments)) = String::from_utf8_lossy(bytes).split_once(' ')
        // A folder would let the source read this machine's files.
        && !arguments.contains("folders")
    {
        let files = [File { name: "listing", bytes: b"00001000 T _Z4seekx\n00001010 T stop\n" }];
        let files = &files[..usize::from(job == "why")];
        let _ = manglescope_json::call(&mut session, job, arguments, files, Unit::Utf16);
    }
});
