//! A lab from the solution alone. The solutions are in tests/fixtures/solutions.

use std::fs;

use crate::own_labs::{change, copy};
use crate::support::{Desk, Ran, assert_faults, category, edit, faults, repo};

fn solution(name: &str) -> String {
    fs::read_to_string(repo(&format!("tests/fixtures/solutions/{name}"))).unwrap()
}

/// Drafts `./lab`.
fn draft(desk: &Desk, path: &str, args: &[&str]) -> Ran {
    desk.run(&[&["lab", "new", "lab", "--mutants", "0", "--solution", path], args].concat())
}

/// The draft says all of `said`, and finds the fault that each edit makes.
#[track_caller]
fn catches(name: &str, said: &[&str], edits: &[(&str, &str)]) -> Desk {
    let (desk, source) = (Desk::new(), solution(name));
    desk.write(name, &source);
    draft(&desk, name, &[]).exits(0).says(said).says(&["reach every line"]);
    desk.without_suspects();
    for one in edits {
        desk.write(&format!("work/{name}"), edit(&source, &[*one]));
        let result = desk.check(&["work", "--lab", "./lab"]);
        assert!(faults(&result).iter().any(|code| *code != "format"), "{one:?} passes: {result:#}");
    }
    desk
}

#[test]
#[ignore = "slow"]
fn a_menu_gets_its_key_its_limits_its_errors_and_a_check_for_each_choice() {
    let said = ["`PIN:`: 1..20, 4711", "`Choice:`: 1..4, 9; refused: 0, 5, maple", "`Amount to withdraw:`: 1..500"];
    let desk = catches("Atm.java", &said, &[("amount < 50", "amount <= 50"), ("takenToday += amount;", "")]);
    let settings = desk.read("lab/lab.toml");
    assert!(["deposit = 1", "withdraw = 1", "history = 1", "errors = 1"].iter().all(|check| settings.contains(check)));
    desk.write("own/Atm.java", solution("Atm.java").replace("That is not on the menu.", "Pardon?"));
    assert_faults(&desk.check(&["own", "--lab", "./lab"]), &[]);
}

#[test]
#[ignore = "slow"]
fn commands_counts_and_the_end_of_the_input_are_found() {
    let added = ("shelf.get(words[1], 0) + int", "int");
    catches("pantry.py", &["add (tea|jam|fig|rice) <1..20>", "`Unknown command.`"], &[added]);
    catches(
        "mean.c",
        &["line 1: 1..9", "any line: 1.0..20.0"],
        &[("double mark, sum = 0", "double mark; int sum = 0")],
    );
    catches("tally.py", &["the end of the input"], &[("total +=", "total =")]);
}

#[test]
#[ignore = "slow"]
fn arguments_and_the_columns_of_a_file_are_found() {
    let said = ["holds a name and a number", "`Cannot open the file.`"];
    catches("longest.cpp", &said, &[("length > most", "length >= most"), ("argc != 2", "argc < 2")]);
}

#[test]
fn a_game_with_chance_is_drafted_in_java() {
    catches(
        "Sums.java",
        &["must be random"],
        &[("int a = (int) (Math.random() * 6)", "int a = (int) (Math.random() * 5)")],
    );
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow"]
fn a_game_with_chance_is_drafted_in_c_and_cpp() {
    let desk = catches("secret.c", &["must be random"], &[("rand() % 10 + 1", "7")]);
    let in_python = "import random\nsecret, tries = random.randint(1, 10), 1\n\
                     while (guess := int(input('Guess: '))) != secret:\n    \
                     tries += 1\n    print('Higher.' if guess < secret else 'Lower.')\nprint(f'Found in {tries}.')\n";
    assert_faults(&desk.write("own/main.py", in_python).check(&["own", "--lab", "./lab"]), &[]);
    catches("dice.cpp", &["y, n"], &[("die(1, 6)", "die(1, 7)")]);
}

#[test]
#[ignore = "slow"]
fn functions_without_types_get_theirs_by_trying_and_a_helper_is_not_required() {
    let said = ["factorial(n) raises ValueError", "need not write `is_even`"];
    let edits = [("n < 0", "n <= 0"), ("f(f(x))", "f(x)"), ("return max(", "return min("), ("word[0]", "word[-1]")];
    let desk = catches("lists.py", &said, &edits);
    desk.write("own/lists.py", solution("lists.py").replace("is_even", "even"));
    assert_faults(&desk.check(&["own", "--lab", "./lab"]), &[]);
}

#[test]
#[ignore = "slow"]
fn every_class_is_drafted_with_its_ties_and_lambdas() {
    let desk = Desk::new();
    copy(&desk, "tests/fixtures/solutions/zoo", "zoo");
    let said =
        ["Animal.dailyFood(), as a getter", "Goat(int weight)", "Lion(int weight)", "throws IllegalStateException"];
    draft(&desk, "zoo", &[]).exits(0).says(&said);
    assert!(
        ["Lion extends Animal", "(int a) -> a % 2 == 0"].iter().all(|text| desk.read("lab/lab.toml").contains(text))
    );
    change(desk.without_suspects(), "zoo/Zoo.java", &[("filter(weighs)", "filter(weighs.negate())")]);
    assert_faults(&desk.check(&["zoo", "--lab", "./lab"]), &["wrong-result"]);
}

#[test]
#[ignore = "slow"]
fn data_beside_the_solution_is_provided_and_the_same_solution_gives_the_same_lab() {
    let desks = [Desk::new(), Desk::new()];
    for desk in &desks {
        copy(desk, "tests/fixtures/solutions/bank", "bank");
        draft(desk, "bank/rates.py", &[]).exits(0).says(&["EUR, USD"]);
    }
    let files = |desk: &Desk| Vec::from_iter(desk.snapshot("lab").into_values());
    assert_eq!(files(&desks[0]), files(&desks[1]));
    desks[0].run(&["lab", "verify", "lab"]).exits(0);
    desks[0].write("work/rates.py", solution("bank/rates.py"));
    assert_faults(&desks[0].check(&["work", "--lab", "./lab"]), &[]);
}

#[test]
#[ignore = "slow"]
fn a_sample_is_asked_for_where_no_input_is_found() {
    let desk = Desk::new();
    desk.write("plates.py", solution("plates.py")).write("session.txt", "\u{feff}AB_12_X\r\n").write("bad.txt", "AB\n");
    draft(&desk, "plates.py", &[]).exits(2).says(&["at plates.py:", "after `Plate:`", "--sample"]);
    draft(&desk, "plates.py", &["--sample", "bad.txt"]).exits(2).says(&["line 1 of bad.txt"]);
    assert!(!desk.path("lab").exists());
    draft(&desk, "plates.py", &["--sample", "session.txt"]).exits(0).says(&["AB_<1..20>_X"]);
}

#[test]
#[ignore = "slow"]
fn a_solution_that_cannot_be_used_leaves_no_lab() {
    for (name, source, cause) in [
        ("Bad.java", "public class Bad { void f( }", "Bad.java:1: The program does not compile"),
        ("bad.c", "int main( {", "bad.c:1: The program does not compile"),
        ("slow.py", "for turn in range(10**9):\n    pass\n", "fails before it reads anything"),
        ("absent.py", "print(open('/data/x.dat').read())", "/data/x.dat"),
        ("coin.py", "import random\nprint(input() if random.random() < 0.5 else 0)", "may draw only with"),
        ("empty.py", "", "no main program"),
    ] {
        let desk = Desk::new();
        draft(desk.write(name, source), name, &[]).exits(2).says(&[&format!("no lab was made from {name}"), cause]);
        assert!(!desk.path("lab").exists());
    }
}

#[test]
#[ignore = "slow"]
fn a_crash_of_a_solution_in_c_marks_input_as_outside_the_handout() {
    let desk = Desk::new();
    let source =
        "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 1000 % n); return 0; }";
    draft(desk.write("rest.c", source), "rest.c", &[]).exits(0).says(&["any line: 1..20"]);
}

#[test]
#[ignore = "slow"]
fn grade_drafts_a_lab_keeps_it_and_follows_the_lab_and_the_solution() {
    const DOUBLE: &str = "print('Twice:', 2 * int(input('N? ')))\n";
    let desk = Desk::new();
    desk.write("key/double.py", DOUBLE).write("class/a/main.py", DOUBLE.replace("2 * int", "int"));
    let grade = || desk.run(&["grade", "class", "--solution", "key/double.py", "--out", "out"]);
    let score = || desk.results()["a"]["score"].as_f64().unwrap();
    grade().exits(0).says(&["`N?`: 1..20", "of a sample of", "The lab is in key/double-lab"]);
    assert_eq!(score(), 0.0);

    change(&desk, "key/double-lab/lab.toml", &[("points = 90", "points = 40")]);
    desk.write("key/double.py", DOUBLE.replace("2 * int", "1 * int"));
    grade().exits(0).says(&["is now the reference"]);
    assert_eq!(score(), 50.0);
    desk.write("key/double-lab/reference/double.py", DOUBLE);
    grade().exits(0);
    assert_eq!(score(), 0.0);
    desk.write("key/double.py", DOUBLE.replace("2 * int", "3 * int"));
    grade().exits(2).says(&["have both changed"]);
}

#[test]
#[ignore = "slow"]
fn a_mean_of_nothing_is_outside_the_handout() {
    let source = "#include <stdio.h>\nint main(void) {\n  int n, count = 0;\n  double sum = 0;\n  \
                  while (scanf(\"%d\", &n) == 1 && n != 0) { sum += n; count++; }\n  \
                  printf(\"Mean: %.2f\\n\", sum / count);\n  return 0;\n}\n";
    let desk = Desk::new();
    draft(desk.write("mean.c", source), "mean.c", &[]).exits(0);
    desk.write("own/mean.c", source.replace("printf", "if (count > 0) printf"));
    assert_faults(&desk.check(&["own", "--lab", "./lab"]), &[]);
}

#[test]
#[ignore = "slow"]
fn equal_objects_meet() {
    let source = "class Song:\n    def __init__(self, title: str, by: str, seconds: int):\n        \
                  self._key = (title, by, seconds)\n\n    def __eq__(self, other):\n        return self._key == other._key\n";
    let desk = Desk::new();
    draft(desk.write("song.py", source), "song.py", &[]).exits(0);
    desk.without_suspects();
    for slip in [("self._key == other._key", "self is other"), ("(title, by, seconds)", "(title, seconds)")] {
        desk.write("own/song.py", edit(source, &[slip]));
        assert_faults(&desk.check(&["own", "--lab", "./lab"]), &["wrong-result"]);
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow"]
fn a_class_with_a_free_operator_that_prints_it_is_drafted() {
    let desk = Desk::new();
    copy(&desk, "examples/series/reference", "series");
    draft(&desk, "series", &[]).exits(0);
    assert!(desk.read("lab/lab.toml").contains("operator<<"));
}

/// Drafts from `source`, under which each of `others` is right or not.
#[track_caller]
fn tells_apart(name: &str, source: &str, others: &[((&str, &str), bool)], desk: &Desk) {
    draft(desk.write(&format!("solution/{name}"), source), "solution", &[]).exits(0);
    desk.without_suspects();
    for (change, is_right) in others {
        desk.write(&format!("own/{name}"), edit(source, &[*change]));
        let result = desk.check(&["own", "--lab", "./lab"]);
        assert_eq!(faults(&result).is_empty(), *is_right, "{change:?}: {result:#}");
    }
}

#[test]
#[ignore = "slow"]
fn the_demo_gives_the_board_the_files_and_the_lists_that_go_together() {
    let board = format!("[{}]", "[0, 1, 0, 2, 0, 0],  # a row\n".repeat(6));
    let source = format!(
        "def corner(board: list, row: int):\n    return board[row][5]\n\n\
         def sums(a: list, b: list):\n    return [x + y for x, y in zip(a, b)]\n\n\
         def count(name):\n    return len(open(name).readlines())\n\n\
         if __name__ == '__main__':\n    b = {board}\n    print(corner(b, 1), sums([1, 2], [3, 4]), count('a.txt'))\n"
    );
    let others = [
        (("x + y for x, y in zip(a, b)", "a[i] + b[i] for i in range(len(a))"), true),
        (("[row][5]", "[row][4]"), false),
        (("readlines()", "read()"), false),
    ];
    tells_apart("work.py", &source, &others, Desk::new().write("solution/a.txt", "one\ntwo\n"));
}

#[test]
#[ignore = "slow"]
fn what_a_menu_says_of_a_stored_entry_is_no_error_and_it_has_no_rule_for_other_numbers() {
    let source = "book = {}\nwhile True:\n    choice = int(input('Choice: '))\n    if choice == 1:\n        \
                  print(book.get(input('Find: '), 'not listed'))\n    elif choice == 2:\n        name = input('Add: ')\n        \
                  book[name] = 'listed'\n        print('saved it')\n    elif choice == 3:\n        break\n";
    let desk = Desk::new();
    tells_apart("book.py", source, &[(("elif choice == 3", "else"), true), (("book[name]", "book[0]"), false)], &desk);
    assert!(!desk.read("lab/lab.toml").contains("free = true"), "{}", desk.read("lab/lab.toml"));
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow"]
fn no_index_overruns_the_solutions_array() {
    let source = "#include <stdio.h>\nint main(void) {\n  int seen[8] = {0}, n, at, twice = 0;\n  scanf(\"%d\", &n);\n  \
                  for (int i = 0; i < n; i++) {\n    scanf(\"%d\", &at);\n    twice += seen[at];\n    seen[at] = 1;\n  }\n  \
                  printf(\"Repeats: %d\\n\", twice);\n  return 0;\n}\n";
    let desk = Desk::new();
    tells_apart("seen.c", source, &[(("seen[at] = 1", "seen[at] += 1"), false)], &desk);
    assert!(desk.read("lab/lab.toml").contains(r#"values = ["1..7"]"#));
}

#[test]
#[ignore = "slow"]
fn a_lab_that_would_see_nothing_is_not_drafted() {
    for source in [
        "def save():\n    open('out.txt', 'w').write('done')\n",
        "def names(films: list):\n    return [film['name'] for film in films]\n",
    ] {
        let desk = Desk::new();
        draft(desk.write("work.py", source), "work.py", &[]).exits(2).says(&["no lab was made"]);
    }
}

#[test]
#[ignore = "slow"]
fn a_solution_may_catch_everything_around_its_questions() {
    let python = "while True:\n    try:\n        side = int(input('Side: '))\n        break\n    except:\n        \
                  print('Error: no number.')\n    finally:\n        print('Read.')\nprint('Area:', side * side)\n";
    tells_apart(
        "area.py",
        python,
        &[(("except:", "except ValueError:"), true), (("side * side", "side"), false)],
        &Desk::new(),
    );
    let java = "public class Area { public static void main(String[] args) { try { System.out.print(\"Side: \");\n\
                int side = new java.util.Scanner(System.in).nextInt();\nSystem.out.println(side * side);\n\
                } finally { System.out.println(\"Done.\"); } } }";
    tells_apart("Area.java", java, &[(("side * side", "side * side + 0"), true)], &Desk::new());
}

#[test]
#[ignore = "slow"]
fn a_list_is_as_long_as_the_number_before_it_says() {
    let source = "count = int(input())\nmarks = list(map(int, input().split()))\nprint(max(marks), sum(marks))\n";
    let others = [(("sum(marks)", "sum(marks[at] for at in range(count))"), true), (("max(marks)", "marks[0]"), false)];
    tells_apart("marks.py", source, &others, &Desk::new());
}

#[test]
#[ignore = "slow"]
fn a_menu_that_crashes_on_anything_else_gets_its_commands_and_its_way_out() {
    let source = "stock = {}\nwhile (line := input('> ')) != 'done':\n    word, amount = line.split()[0], int(line.split()[1])\n    \
                  if word == 'add':\n        stock[input('Name: ')] = amount\n\
                  while input('More? ') == 'y':\n    print(stock[input('Find: ')])\n";
    let others = [(("= amount", "= 1"), false), (("line.split()[0]", "line[:3]"), true)];
    tells_apart("stock.py", source, &others, &Desk::new());
}

#[test]
#[ignore = "slow"]
fn classes_are_drafted_beside_a_main_that_never_reads() {
    let source = "import java.util.*;\n/* To change this, open the File menu. */\n\
                  public class Notes implements Comparable<Notes> {\n  private final Map<String, String> all = new HashMap<>();\n  \
                  public void put(String key, String text) { all.put(key, text); }\n  \
                  public String find(String key) { return all.get(key); }\n  \
                  public int compareTo(Notes other) { return all.size() - other.all.size(); }\n  \
                  public static void main(String[] args) { Scanner keys = new Scanner(System.in); }\n}\n";
    let others = [
        (("Scanner keys = new Scanner(System.in);", "System.out.println(1);"), true),
        (("all.put(", "all.putIfAbsent("), false),
        (("all.size() - other.all.size()", "other.all.size() - all.size()"), false),
    ];
    tells_apart("Notes.java", source, &others, &Desk::new());
}

#[test]
#[ignore = "slow"]
fn data_classes_class_methods_setters_and_brackets_are_drafted() {
    let source = "class Link:\n    def __init__(self, value: int, rest: 'Link' = None):\n        self.value, self.rest = value, rest\n\n\
                  def total(link: Link):\n    return link.value + (total(link.rest) if link.rest else 0)\n\n\
                  def firsts(links: list):\n    return [link.value for link in links]\n\n\
                  def opens(text: str):\n    return sum(1 for sign in text if sign in '([')\n\n\
                  class Dial:\n    def __init__(self):\n        self._level = 1\n\n    \
                  @property\n    def level(self):\n        return self._level\n\n    \
                  @level.setter\n    def level(self, level: int):\n        if level < 0:\n            raise ValueError\n        \
                  self._level = level\n\n    @classmethod\n    def twice(cls, level: int):\n        return 2 * level\n";
    let slips = [
        ("total(link.rest) if", "0 if"),
        ("in links]", "in links[:1]]"),
        ("'(['", "'('"),
        ("< 0", "<= 0"),
        ("2 *", "3 *"),
    ];
    let desk = Desk::new();
    tells_apart("parts.py", source, &slips.map(|slip| (slip, false)), &desk);

    desk.write("lab/set.toml", "calls = ['a = Dial()', 'a.level = 0; a.level']");
    desk.write("own/parts.py", edit(source, &[("< 0", "<= 0")]));
    desk.run(&["check", "own", "--lab", "./lab", "--scenario", "set"]).says(&["`a.level = 0` throws ValueError"]);
}

#[test]
#[ignore = "slow"]
fn a_module_may_be_named_for_its_exercise_and_its_functions_are_drafted_by_what_they_do() {
    let source = "def value(numeral):\n    if type(numeral) is not str:\n        return 0\n    \
                  return sum({'I': 1, 'V': 5}[sign] for sign in numeral)\n\n\
                  def print_backwards(my_list=[]):\n    my_list.reverse()\n    print(*my_list)\n    return len(my_list)\n\n\
                  def both(set_1, set_2):\n    return set_1 & set_2\n";
    let others = [
        (("'V': 5", "'V': 4"), false),
        (("my_list.reverse()", "my_list = my_list[::-1]"), true),
        (("print(*my_list)", "print(*my_list[1:])"), false),
        (("set_1 & set_2", "set_1 | set_2"), false),
    ];
    tells_apart("9-parts.py", source, &others, &Desk::new());
}

#[test]
#[ignore = "slow"]
fn a_refused_type_is_tried_and_a_comparison_may_be_left_to_its_mirror() {
    let source = "class Tile:\n    def __init__(self, size):\n        if type(size) is not int:\n            raise TypeError\n        \
                  self._size = size\n\n    def __lt__(self, rival):\n        return self._size < rival._size\n\n    \
                  def __gt__(self, rival):\n        return self._size > rival._size\n";
    let others = [(("def __gt__", "def unused"), true), (("type(size) is not int", "type(size) is str"), false)];
    tells_apart("tile.py", source, &others, &Desk::new());
}

#[test]
#[ignore = "slow"]
fn a_result_that_cannot_be_compared_is_not_graded_by_its_empty_case() {
    let source = "def marker(n: int):\n    return [object()] * (n - 1)\n";
    let desk = Desk::new();
    draft(desk.write("solution/marks.py", source), "solution", &[]).exits(2).says(&["`marker`", "cannot be compared"]);
    desk.write("solution/marks.py", format!("{source}\ndef twice(n: int):\n    return 2 * n\n"));
    draft(&desk, "solution", &[]).exits(0).says(&["No call could be made of `marker`"]);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "slow"]
fn c_functions_get_room_and_characters_and_neither_a_helper_nor_a_personal_header_is_required() {
    let source = "#include \"all.h\"\nint length(char *text) { int n = 0; while (text[n]) n++; return n; }\n\
                  char *join(char *to, char *from) { char *end = to + length(to); while ((*end++ = *from++)) {} return to; }\n\
                  int is_small(int c) { return c >= 'a' && c <= 'z'; }\n";
    let header = "char *join(char *to, char *from);\nint of_another_exercise(int n);\n";
    let desk = Desk::new();
    desk.write("solution/all.h", header).write("own/all.h", "#define length size\n");
    let others =
        [(("int n = 0;", "long n = 0;"), true), (("c <= 'z'", "c < 'z'"), false), (("to + length(to)", "to"), false)];
    tells_apart("1-texts.c", source, &others, &desk);
}

#[test]
#[ignore = "slow"]
fn every_question_has_a_way_out_and_no_number_that_the_solution_only_falls_through() {
    let source = "n = int(input())\nwhile n != 0:\n    print(*range(1, n + 1))\n    n = int(input())\nprint('Done')\n";
    tells_apart("count.py", source, &[(("n != 0", "n > 0"), true), (("n + 1", "n"), false)], &Desk::new());
}

#[test]
#[ignore = "slow"]
fn a_solution_that_reads_a_whole_table_first_gets_scenarios() {
    let source = "print(sum(place * int(input()) for place in range(60)))\n";
    let desk = Desk::new();
    tells_apart(
        "table.py",
        source,
        &[(("place *", "(place + 0) *"), true), (("place *", "min(place, 58) *"), false)],
        &desk,
    );
    assert!(!desk.read("lab/lab.toml").contains("prompts"));
}

#[test]
#[ignore = "slow"]
fn each_question_gets_two_bad_entries_in_a_row_though_one_function_checks_them_all() {
    let ask = "def ask(prompt):\n    n = int(input(prompt))\n    while not 1 <= n <= 9:\n        \
        print('Error: out of range.')\n        n = int(input(prompt))\n    return n\n";
    let source = format!("{ask}print('Area:', ask('Width? ') * ask('Height? '))\n");
    let desk = Desk::new();
    draft(desk.write("area.py", &source), "area.py", &[]).exits(0);
    let asks_twice = edit(ask, &[("def ask", "def twice"), ("while", "if")]);
    for question in ["('Width", "('Height"] {
        let faulty = edit(&source, &[(&format!("ask{question}"), &format!("twice{question}"))]);
        let result = desk.write("work/area.py", format!("{asks_twice}{faulty}")).check(&["work", "--lab", "./lab"]);
        assert!(category(&result, "errors")["score"].as_f64() < Some(10.0), "{question}: {result:#}");
    }
}
