//! The host against a real `java` process.

use std::path::Path;

use super::host::{Host, Standby};
use super::*;
use crate::program::{Program, Stop};
use crate::runner::process::command;
use crate::runner::sandbox::{Mode, Sandbox};

/// Figure 1.1's first lines, illegal moves of each kind, and then ones, which end any game and replay it.
const TYPED: [&str; 24] = [
    "4", "2", "0", "3", "2", "1", "0", "0", "1", "9", "1", "1", "0", "1", "1", "1", "0", "1", "1", "1", "0", "1", "0",
    "0",
];

fn transcript(program: &mut dyn Program) -> Vec<(String, String)> {
    let mut replies = vec![program.start(0).unwrap()];
    for line in TYPED {
        if replies[replies.len() - 1].stop == Stop::Waiting {
            replies.push(program.send(line).unwrap());
        }
    }
    let stop = |stop: &Stop| match stop {
        Stop::Crashed(crash) => {
            format!("{} at {:?}", crash.kind, crash.frames.iter().find_map(|frame| Some(frame.place.as_ref()?.line)))
        }
        Stop::Over(overrun) => format!("{:?}", overrun.limit),
        other => format!("{other:?}"),
    };
    // A flood is cut off at different lengths.
    replies.iter().map(|reply| (text::shorten(&reply.output, 2000), stop(&reply.stop))).collect()
}

#[test]
fn the_host_and_a_real_java_process_give_the_same_transcripts() {
    let lab = Lab::open("stones").unwrap();
    let workshop = Workshop::open(Sandbox::new(Mode::Auto, &[]).unwrap()).unwrap();
    let toolchain = Toolchain::prepare(&workshop, 1).unwrap();
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/corpus/labelled/stones/submissions");
    let mut compared = 0;
    for folder in std::fs::read_dir(corpus).unwrap() {
        let submission = Submission::open(&folder.unwrap().path()).unwrap();
        let is_random = submission.files.iter().any(|file| file.text.to_lowercase().contains("random"));
        let Some(build) = toolchain.build(&workshop, &lab, &submission).unwrap().ok().filter(|_| !is_random) else {
            continue;
        };
        // The classes exactly as the compiler made them.
        let classes = tempfile::tempdir().unwrap();
        for class in &build.classes {
            crate::store::write_file(
                &classes.path().join(class.file.name().replace('.', "/") + ".class"),
                &class.file.to_bytes(),
            )
            .unwrap();
        }
        let java = toolchain.support.jdk.tool("java");
        let plain =
            format!("'{}' -Xmx64m -Djdk.console=java.base -cp . {}", java.display(), build.main.as_ref().unwrap());
        let mut process = command::prepare(&workshop, &plain, classes.path(), lab.limits).unwrap();
        let standby = Standby::start(&workshop, &toolchain.support, &lab.limits).unwrap();
        let mut host = Host::new(&workshop, &toolchain.support, &build, lab.limits, standby).unwrap();
        let real = transcript(&mut process);
        // Twice, since the second run must not see the first one's static fields.
        assert_eq!([transcript(&mut host), transcript(&mut host)], [real.clone(), real], "{}", submission.id);
        compared += 1;
    }
    assert!(compared >= 30, "only {compared} programs were compared");
}
