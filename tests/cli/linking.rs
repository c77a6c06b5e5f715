//! The linker decides which of a student's C and C++ files a program needs.

use serde_json::Value;

use crate::eggs;
use crate::support::{Desk, assert_faults, finding};

const MAIN: &str = "#include <stdio.h>\nint boxes(int);\n\
    int main(void) { int n; printf(\"Eggs? \"); scanf(\"%d\", &n); printf(\"Boxes: %d\\n\", boxes(n)); }\n";
const BOXES: &str = "extern int size;\nint boxes(int eggs) { return eggs / size; }\n";

fn desk() -> Desk {
    let desk = eggs::desk(&[]);
    eggs::change_lab(&desk, "[\"python\"]", "[\"c\", \"cpp\"]");
    desk
}

fn check(desk: &Desk, files: &[(&str, &str)]) -> Value {
    files.iter().for_each(|(name, text)| _ = desk.write(&format!("work/{name}"), text));
    desk.check(&["work", "--lab", "./lab"])
}

#[test]
fn what_is_needed_is_linked_however_it_is_defined_and_nothing_else() {
    let files = [
        ("main.c", MAIN),
        ("boxes.c", BOXES),
        ("size.c", "#define SETTING(name) int name = 6;\nSETTING(size)\n"),
        ("old/boxes.c", "int boxes(int eggs) { return eggs; }\n"),
        ("notes.c", "remember to call boxes\n"),
    ];
    let result = check(&desk(), &files);
    assert_eq!(result["score"], 100, "{result:#}");
    let note = finding(&result, "ignored-file")["message"].as_str().unwrap();
    assert!(note.contains("old/boxes.c") && note.contains("notes.c") && !note.contains("size.c"), "{note}");
}

#[test]
#[ignore = "slow"]
fn an_operator_in_a_file_of_its_own_is_found() {
    let main = "#include <iostream>\n#include \"box.h\"\n\
        int main() { Box box; std::cout << \"Eggs? \"; std::cin >> box.eggs; std::cout << box; }\n";
    let header = "#include <iostream>\nstruct Box { int eggs; };\nstd::ostream &operator<<(std::ostream &, Box);\n";
    let shown = "#include \"box.h\"\n\
        std::ostream &operator<<(std::ostream &out, Box box) { return out << \"Boxes: \" << box.eggs / 6 << '\\n'; }\n";
    assert_eq!(check(&desk(), &[("main.cpp", main), ("box.h", header), ("show.cpp", shown)])["score"], 100);
}

#[test]
fn an_error_in_a_needed_file_is_shown_there() {
    let files =
        [("main.c", MAIN), ("a.c", "unfinished\n"), ("boxes.c", "int boxes(int eggs) {\n return eggs / 6\n}\n")];
    let result = check(&desk(), &files);
    assert_faults(&result, &["compile-error"]);
    assert_eq!(finding(&result, "compile-error")["file"], "boxes.c");
    assert_eq!(result["mended"]["score"], 100, "{result:#}");
}

#[test]
fn a_mended_main_is_linked_with_its_helper() {
    let main = MAIN.replace("boxes(int);", "boxes(int)");
    let result = check(&desk(), &[("main.c", &main), ("helper.c", "int boxes(int eggs) { return eggs / 6; }\n")]);
    assert_eq!(result["mended"]["score"], 100, "{result:#}");
}

#[test]
fn a_driver_takes_only_the_files_that_it_needs() {
    let desk = desk();
    desk.write("lab/driver.c", MAIN);
    eggs::change_lab(&desk, "[console]", "provided = ['driver.c']\n[console]");
    let files = [("a.c", "int unused(void) { return 1; }\n"), ("boxes.c", BOXES), ("size.c", "int size = 6;\n")];
    let result = check(&desk, &files);
    assert_eq!(result["score"], 100, "{result:#}");
    assert!(finding(&result, "ignored-file")["message"].as_str().unwrap().contains("a.c"), "{result:#}");
}
