//! Forks against processes of their own.

use super::DIALECT;
use crate::lab::Lab;
use crate::lang::Program;
use crate::model::input::Input;
use crate::model::subject::{Invocation, NeedsProcess, Stop, Subject};
use crate::sandbox::Workspace;
use crate::sandbox::guards::{Mode, Sandbox};

fn with_program(text: &str, test: impl FnOnce(&mut dyn Subject)) {
    let workspace = Workspace::open(Sandbox::new(Mode::Auto, &[]).unwrap()).unwrap();
    let (settings, toolchain) = (Lab::open("stones").unwrap().lang, DIALECT.prepare().unwrap());
    let program = Program::of_text("main.c", text);
    test(&mut *toolchain.build(&workspace, &settings, &program).unwrap().subject.unwrap());
}

#[test]
fn a_fork_starts_as_a_new_process_does_whatever_the_last_one_left() {
    const SOURCE: &str = r#"#include <fcntl.h>
        #include <stdio.h>
        #include <stdlib.h>
        #include <termios.h>
        #include <time.h>
        int read, wait, calls;
        void write(int number) { printf("%d\n", number); }
        int main(int count, char **words) {
            struct termios modes;
            tcgetattr(0, &modes);
            srand(time(NULL));
            printf("%d %d %d %d %d %d? ", ++calls, count, rand(), !fopen("left", "r"), fcntl(0, F_GETFL), modes.c_lflag);
            fopen("left", "w");
            scanf("%d", &read);
            write(read);
            modes.c_lflag &= ~ICANON;
            tcsetattr(0, TCSANOW, &modes);
            fcntl(0, F_SETFL, O_NONBLOCK);
            return read;
        }"#;
    let runs = |subject: &mut dyn Subject| -> Vec<String> {
        let plan: [(u64, &[&str], &[&str]); 6] = [
            (1, &[], &["7"]),
            (2, &[], &[]),
            (1, &[], &["200 9"]),
            (3, &["a"], &["0"]),
            (u64::MAX, &[], &["0"]),
            (1, &[], &[]),
        ];
        let run = |(seed, args, lines): (u64, &[&str], &[&str])| {
            let run =
                Invocation { seed, args: args.iter().map(|arg| (*arg).into()).collect(), ..Invocation::default() };
            let typed: Vec<Input> = lines.iter().map(|line| Input::Line((*line).into())).collect();
            format!("{:?} {:?}", subject.replies(&run, &typed).unwrap(), subject.status())
        };
        plan.map(run).into()
    };
    with_program(SOURCE, |subject| {
        let forked = runs(subject);
        assert!(subject.switch_to_processes().unwrap());
        assert_eq!(forked, runs(subject));
        assert!(forked[2].ends_with("Some(200)"), "{forked:?}");
    });
}

#[test]
fn a_signal_is_believed_only_of_a_process_of_its_own() {
    with_program("#include <stdlib.h>\nint main(void) { abort(); }", |subject| {
        assert!(subject.start(&Invocation::default()).unwrap_err().is::<NeedsProcess>());
        subject.switch_to_processes().unwrap();
        let stop = subject.start(&Invocation::default()).unwrap().stop;
        assert!(matches!(&stop, Stop::Crashed(crash) if crash.kind == "SIGABRT"), "{stop:?}");
    });
    with_program("#include <signal.h>\nint main(void) { return raise(0); }", |subject| {
        assert!(!subject.switch_to_processes().unwrap());
    });
}
