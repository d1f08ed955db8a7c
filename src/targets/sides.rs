//! With a CUDA or HIP source, each row of Targets is a host or a device.

use manglescope_protocol::target::{Platform, Side, Target};
use manglescope_protocol::{Language, Options};

use crate::explore::sides::platform;
use crate::state::{Document, Row};

/// The program that the rows are sides of.
#[derive(Clone, Copy)]
pub struct Program {
    platform: Platform,
    /// The one whose typedefs the GPUs take.
    host: &'static Target,
}

impl Program {
    /// It follows the pair that is compared, so that a host meets its own device.
    pub fn of(document: &Document) -> Option<Self> {
        let platform = platform(document)?;
        let paired = document.pair.iter().filter_map(|&row| document.rows.get(row));
        let mut targets = paired.clone().chain(&document.rows).map(|row| row.target);
        Some(Self {
            platform: paired.clone().find_map(|row| row.target.platform()).unwrap_or(platform),
            host: targets.find(|target| target.can_host()).unwrap_or_default(),
        })
    }
}

/// The options that a row's symbols are made with.
pub fn row_options(document: &Document, program: Option<Program>, row: &Row) -> Options {
    let Some(Program { platform, host }) = program else { return document.options_for(row) };
    let (row, language) = match row.target.platform() {
        _ if !Language::CudaHost.has_compiler(row.compiler) => (*row, Language::Cxx),
        Some(own) => (Row { target: host, ..*row }, Language::for_gpu(own, Side::Device)),
        None if row.target.can_host() => (*row, Language::for_gpu(platform, Side::Host)),
        None => (*row, Language::Cxx),
    };
    document.options_for(&row).in_language(language)
}

/// Those of every row.
pub fn all_options(document: &Document) -> Vec<Options> {
    let program = Program::of(document);
    document.rows.iter().map(|row| row_options(document, program, row)).collect()
}

/// What a row is to the program, in words.
pub fn role(options: &Options) -> String {
    match options.language.side() {
        Some(Side::Device) => format!("{} of {}", options.language.name(), options.target.name()),
        Some(Side::Host) => options.language.name().to_owned(),
        None => "Read as plain C++".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gpu_follows_the_host_that_it_is_compared_with() {
        let roles = |pair| {
            let document =
                Document { input: "__global__ void k();".into(), pair, ..Document::default() };
            all_options(&document).iter().map(role).collect::<Vec<_>>()
        };
        assert_eq!(roles([1, 4])[3..5], ["CUDA host", "CUDA device of AArch64 Linux"]);
        assert_eq!(roles([5, 6])[5..], ["HIP device of Windows x64", "HIP host"]);
        assert_eq!(roles([4, 5])[4], "CUDA device of x86-64 Linux");
    }
}
