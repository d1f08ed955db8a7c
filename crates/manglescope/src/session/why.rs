//! Explains a linker's log.

use manglescope_protocol::why::{Diagnose, Verdict};

use super::Session;

pub(super) fn diagnose(_: &mut Session, request: Diagnose) -> Option<Verdict> {
    let mut verdict = crate::why::why(&request.log, &request.files)?;
    let mut room = vec![request.most.unwrap_or(usize::MAX); verdict.groups.len()];
    for findings in [&mut verdict.missing, &mut verdict.duplicates] {
        findings.retain(|finding| {
            let left = room[finding.group];
            room[finding.group] = left.saturating_sub(1);
            left > 0
        });
    }
    Some(verdict)
}
