//! Reports are safe to open, whatever students put in names, sources and output.

use crate::programs::{C, c_starting_with, c_with_a_slip};
use crate::support::{ACCEPTS_OVERDRAW, Desk, Ran, assert_faults, model, zip};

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
    for name in ["index.html", "feedback/1.html", "feedback/2.html", "instructor/3.html", "gradebook-upload.csv"] {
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

#[test]
fn a_comment_keeps_its_lines_in_every_report() {
    let desk = Desk::new();
    desk.small_lab().write("class/One_1_assignsubmission_file/report.pdf", "%PDF");
    desk.write(
        "export.csv",
        "Identifier,Full name,Grade,Last modified (grade),Feedback comments\nParticipant 1,One,,-,\n",
    );
    desk.write("out/adjustments.csv", "id,comment\r\n1,\"First line\r\nSecond line\"\r\n");
    desk.grade("class", &["--gradebook", "export.csv"]).exits(0);
    for (report, between) in
        [("feedback/1.html", "<br>"), ("index.html", "<br>"), ("gradebook-upload.csv", " <br>"), ("grades.csv", "\n")]
    {
        assert!(desk.read(&format!("out/{report}")).contains(&format!("First line{between}Second line")), "{report}");
    }
}

#[test]
#[ignore = "slow"]
fn a_pages_replay_works_in_the_starter_folder_of_the_instructors_own_lab() {
    let desk = Desk::new();
    desk.lab(&["overdraw-pile-0"], &[(r#"name = "stones""#, r#"name = "week-3""#)]);
    desk.run(&["init", "class/s1", "--lab", "./lab"]).exits(0);
    desk.write("class/s1/Nim.java", model(&[ACCEPTS_OVERDRAW, ("computerWins", "c")])).write("class/s2/a.pdf", "%PDF");
    desk.grade("class", &[]);
    for folder in ["feedback", "instructor"] {
        let page = desk.read(&format!("out/{folder}/s1.html"));
        assert!(page.contains("any words will do") && page.contains("<code>c</code>") && !page.contains('`'), "{page}");
        let command =
            page.split_once("<code>nimgrade ").unwrap().1.split_once("</code>").unwrap().0.replace("&#34;", "\"");
        let mut replay = desk.command(&[]);
        replay.args(shlex::split(&command).unwrap()).args(["--format", "json"]).current_dir(desk.path("class/s1"));
        let result = Ran::of(&mut replay).json();
        assert_eq!(result["lab"], "week-3");
        assert_faults(&result, &["accepts-overdraw"]);
    }
}

#[test]
fn namesakes_with_identical_programs_are_told_apart_and_the_report_leads_to_its_files() {
    let desk = Desk::new();
    desk.small_lab().write("class/Same Name_41_assignsubmission_file/nim.c", C);
    desk.write("class/Same Name_42_assignsubmission_file/nim.c", C).grade("class", &[]).exits(0);
    let index = desk.read("out/index.html");
    let twins = index.split_once("id=\"identical\"").unwrap().1.split_once("</details>").unwrap().0;
    assert!(twins.contains(">41<") && twins.contains(">42<"), "{twins}");
    let links: Vec<_> = index.split("href=\"").skip(1).map(|rest| rest.split_once('"').unwrap().0).collect();
    assert!(links.contains(&"grades.csv") && links.contains(&"feedback.zip"), "{links:?}");
    assert!(links.iter().all(|link| link.starts_with('#') || desk.path("out").join(link).is_file()), "{links:?}");
    assert!(index.split_once("Class report of ").unwrap().1[..10].parse::<jiff::civil::Date>().is_ok());
}
