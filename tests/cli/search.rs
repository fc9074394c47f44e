//! Tests of `lifelapse search` and `lifelapse merge`.

use super::*;

fn haul(folder: &TempDir, arguments: &str) -> Value {
    let output = lifelapse(&format!("{arguments} --json")).current_dir(folder).unwrap();
    let mut report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let seconds = report.as_object_mut().unwrap().remove("search_seconds");
    assert_eq!(seconds.is_some_and(|seconds| seconds.is_f64()), arguments.starts_with("search"));
    report
}

#[test]
fn a_search_reports_its_census_and_each_sample_is_an_input() {
    let report = haul(&TempDir::new().unwrap(), "search --root k_lifelapse --soups 100");
    let header =
        ["root", "rule", "symmetry", "soups", "unresolved"].map(|field| report[field].clone());
    assert_eq!(header, [json!("k_lifelapse"), json!("B3/S23"), json!("C1"), json!(100), json!([])]);
    let counts = report["census"].as_object().unwrap().values();
    assert_eq!(report["objects"], counts.map(|count| count.as_u64().unwrap()).sum::<u64>());
    // These are the soups that apgsearch's own haul lists for this object.
    assert_eq!(report["samples"]["xs7_25ac"], json!([4, 34, 51, 52, 84]));
    for site in ["", "https://catagolue.hatsya.com/"] {
        assert!(identity(&format!("{site}hashsoup/C1/k_lifelapse34/b3s23 --census"))["census"]["xs7_25ac"].is_u64());
    }
    let text = stdout("search --root k_lifelapse --soups 100", "");
    assert!(
        text.lines()
            .any(|line| line.contains("Long boat")
                && line.ends_with("hashsoup/C1/k_lifelapse4/b3s23")),
        "{text}"
    );
}

#[test]
fn a_rare_find_is_announced() {
    let told = stderr(&mut lifelapse("search --root k_lifelapse --first 11000 --soups 2000"));
    assert!(
        told.contains(
            "found: Heavyweight spaceship, xq4_27deee6, in hashsoup/C1/k_lifelapse12822/b3s23"
        ),
        "{told}"
    );
    assert!(!told.contains("xs4_33"));
}

#[test]
fn shards_merge_into_the_whole_and_a_haul_is_gone_on_from() {
    let folder = TempDir::new().unwrap();
    let whole = haul(&folder, "search --root k_a --soups 900 --symmetry D2_+1 -o whole.txt");
    for first in [0, 300, 600] {
        haul(
            &folder,
            &format!(
                "search --root k_a --first {first} --soups 300 --symmetry D2_+1 --threads 1 -o {first}.txt"
            ),
        );
    }
    assert_eq!(haul(&folder, "merge 600.txt 0.txt 300.txt -o sum.txt"), whole);
    // With no `--root`, the search takes the root from the existing file.
    assert_eq!(haul(&folder, "search --soups 900 --symmetry D2_+1 -o 300.txt"), whole);
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!([read("sum.txt"), read("300.txt")], [read("whole.txt"), read("whole.txt")]);

    haul(&folder, "search --root k_a --soups 5 -o plain.txt");
    fs::write(folder.path().join("notes.txt"), "My notes").unwrap();
    let failures = [
        (
            "merge 0.txt whole.txt -o sum.txt",
            "cannot add whole.txt: the hauls overlap: both hold soups 0 to 299",
        ),
        ("merge 0.txt plain.txt", "the symmetries differ"),
        ("merge 0.txt absent.txt", "cannot read absent.txt"),
        ("search --root k_b --soups 9 --symmetry D2_+1 -o sum.txt", "is a haul of the root k_a"),
        ("search --root k_a --soups 9 -o notes.txt", "line 1: this is not a haul"),
        ("search --soups 9 --rule B2/S -o new.txt", "B2/S is explosive"),
        ("search --soups 9 --rule WireWorld", "cannot be searched"),
        ("search --soups 1e18 -o absent/new.txt", "cannot write"),
    ];
    for (arguments, message) in failures {
        assert_fails(lifelapse(arguments).current_dir(&folder).output().unwrap(), 1, message);
    }
    assert_eq!([read("sum.txt"), read("notes.txt")], [read("whole.txt"), "My notes".into()]);
    assert!(!folder.path().join("new.txt").exists());
    for arguments in [
        "search",
        "search --soups 1 --symmetry C3",
        "search --soups 2^63 --first 2^63",
        "search --soups 1 --json -o -",
        "merge",
    ] {
        assert_fails(lifelapse(arguments).output().unwrap(), 2, "");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_soups_so_far_and_spares_another_search_s() {
    use std::{
        io::{BufRead, BufReader},
        process::{Command, Stdio},
    };

    let folder = TempDir::new().unwrap();
    let mut search = Command::new(env!("CARGO_BIN_EXE_lifelapse"));
    search
        .args("search --root k_lifelapse --soups 1e15 -o haul.txt".split(' '))
        .current_dir(&folder);
    let mut search = search.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    // The first find comes after 5,119 soups.
    BufReader::new(search.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    let other = haul(&folder, "search --root k_b --soups 5 -o haul.txt");
    Command::new("sh").args(["-c", &format!("kill -INT {}", search.id())]).status().unwrap();
    assert_eq!(search.wait().unwrap().code(), Some(130));
    assert_eq!(haul(&folder, "merge haul.txt"), other);
    let kept = haul(&folder, "merge haul.txt.2");
    assert!(kept["soups"].as_u64().unwrap() > 5119);
    assert_eq!(
        kept,
        haul(&folder, &format!("search --root k_lifelapse --soups {}", kept["soups"]))
    );
}
