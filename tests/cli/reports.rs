//! Reports are safe to open, whatever students put in names, sources and output.

use crate::programs::{C, c_starting_with, c_with_a_slip};
use crate::support::{Desk, zip};

#[test]
fn grades_csv_opens_in_excel_and_holds_no_formula() {
    let names = ["=1+1", "+1", "-1+1", "@SUM(1)", "＝1", "a;=1", "Élève, \"Un\""];
    let desk = Desk::new();
    desk.small_lab().write("class.zip", zip(&names.map(|name| (format!("{name}/report.pdf"), "%PDF"))));
    desk.write("out/adjustments.csv", "id,add,comment\n+1,1,=2+2\n").grade("class.zip", &[]).exits(0);
    let text = desk.read("out/grades.csv");
    assert!(
        text.starts_with("\u{feff}id,name,status,score,max_score,structure,play,validation,replay,format,"),
        "{text}"
    );
    let rows: Vec<_> = csv::Reader::from_reader(text.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!(rows.len(), names.len());
    assert!(rows.iter().any(|row| &row[0] == names[6]), "{text}");
    for cell in rows.iter().flatten().flat_map(|cell| cell.split(';')) {
        assert!(!cell.starts_with(['=', '+', '-', '@', '＝']), "{cell}");
    }
}

#[test]
fn html_from_students_and_comments_is_escaped() {
    const MARKUP: &str = "<blink id=x>";
    let prints = c_starting_with(&format!("puts(\"{MARKUP}\"); /* </td></script>{MARKUP} */"));
    let download = zip(&[
        (format!("{MARKUP}_1_assignsubmission_file/{MARKUP}.c"), prints),
        (format!("\"{MARKUP}_2_assignsubmission_file/nim.c"), format!("#error {MARKUP}")),
        (format!("Three_3_assignsubmission_file/{MARKUP}.zip"), String::new()),
        (format!("{MARKUP}.txt"), String::new()),
    ]);
    let desk = Desk::new();
    desk.small_lab().write("class.zip", download).write("out/adjustments.csv", format!("id,comment\n1,{MARKUP}\n"));
    let rows = format!("Participant 1,{MARKUP},,-,\nParticipant 9,{MARKUP},,-,\n");
    desk.write("export.csv", format!("Identifier,Full name,Grade,Last modified (grade),Feedback comments\n{rows}"));
    desk.grade("class.zip", &["--gradebook", "export.csv"]).exits(0);
    for name in ["index.html", "feedback/1.html", "feedback/2.html", "feedback/3.html", "gradebook-upload.csv"] {
        let page = desk.read(&format!("out/{name}"));
        assert!(page.contains("blink id=x") && !page.contains("<blink"), "{name}");
    }
}

#[test]
fn twins_are_listed_unpenalised_and_a_students_page_names_nobody_else() {
    let desk = Desk::new();
    desk.small_lab().write("class/twin-one/nim.c", C).write("class/different/nim.c", c_with_a_slip());
    desk.write("class/twin-two/nim.c", format!("// My own work\n{}", C.replace("    ", "\t")));
    desk.write("class/waiting/lab.zip", "broken").grade("class", &[]).exits(0);
    assert_eq!(desk.results()["twin-one"]["score"], desk.results()["twin-two"]["score"]);

    let index = desk.read("out/index.html");
    let twins = index.split_once("id=\"identical\"").unwrap().1.split_once("</details>").unwrap().0;
    assert!(twins.contains("twin-one") && twins.contains("twin-two") && !twins.contains("different"), "{twins}");
    let first_row = index.split_once("<tbody>").unwrap().1.split_once("</tr>").unwrap().0;
    assert!(first_row.contains("waiting"), "{first_row}");

    let page = desk.read("out/feedback/twin-one.html");
    for other in ["twin-two", "My own work", "index.html", "src=", "<link"] {
        assert!(!page.contains(other), "{other}");
    }
}

#[test]
fn ids_that_differ_only_in_case_or_accents_get_their_own_pages() {
    let names = ["s1", "S1", "é", "è"];
    let desk = Desk::new();
    desk.small_lab().write("class.zip", zip(&names.map(|name| (format!("{name}/report.pdf"), "%PDF"))));
    desk.grade("class.zip", &[]).exits(0);
    let pages = desk.snapshot("out/feedback").into_keys().map(|page| page.to_str().unwrap().to_lowercase());
    assert_eq!(pages.collect::<std::collections::BTreeSet<_>>().len(), names.len());
}
