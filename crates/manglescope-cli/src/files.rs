//! The flags that name files and macros, as a compiler takes them.

use std::io;

use clap::{Args, ValueHint};
use manglescope::headers::{Disk, Headers};

use crate::{input, report};

#[derive(Args)]
pub struct FileArguments {
    /// Read this file, and not standard input
    #[arg(long = "file", value_name = "PATH", value_hint = ValueHint::FilePath)]
    files: Vec<String>,
    /// Look for included files here. The standard headers are built in
    #[arg(short = 'I', value_name = "DIR", value_hint = ValueHint::DirPath)]
    folders: Vec<String>,
    /// Define a macro
    #[arg(short = 'D', value_name = "NAME[=VALUE]")]
    definitions: Vec<String>,
    /// Leave out what the named files only include
    #[arg(long)]
    only_named: bool,
}

impl FileArguments {
    /// Nothing, if none of these flags is given. No file is read then.
    pub fn headers(&self) -> Option<Headers> {
        let reads_files = !self.files.is_empty() || !self.folders.is_empty();
        let mut headers = if reads_files { Headers::new(Disk) } else { Headers::default() };
        headers.files.clone_from(&self.files);
        headers.folders.clone_from(&self.folders);
        headers.definitions.clone_from(&self.definitions);
        headers.only_named = self.only_named;
        (reads_files || !self.definitions.is_empty() || self.only_named).then_some(headers)
    }

    /// What is compiled after the files.
    pub fn source(&self, arguments: &[String]) -> io::Result<String> {
        for path in arguments.iter().filter(|word| input::is_file(word)) {
            report::line(
                "note",
                &format!("`{path}` is taken as source text: `--file` reads a file"),
            );
        }
        if arguments.is_empty() && !self.files.is_empty() {
            Ok(String::new())
        } else {
            input::whole(arguments)
        }
    }
}
