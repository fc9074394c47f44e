//! Tests of the `lifelapse` binary against Golly's `bgolly`, which `.ci/run` installs. Run them
//! with `-- --ignored`.
#![expect(clippy::unwrap_used, clippy::disallowed_methods, reason = "tests panic, and use files")]

mod machines;

use std::{fs, process::Command};

use tempfile::TempDir;

const RULES: &str = "/usr/share/golly/Rules";

struct Bench(TempDir);

impl Bench {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn run(&self, program: &str, arguments: &str) -> String {
        let output =
            Command::new(program).args(arguments.split(' ')).current_dir(&self.0).output().unwrap();
        assert!(output.status.success(), "{program} {arguments}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Runs `lifelapse run`, and returns the result's position and its RLE from the header on.
    fn ours(&self, arguments: &str) -> (String, String) {
        let rle = self.run(env!("CARGO_BIN_EXE_lifelapse"), &format!("run {arguments} -o -"));
        (rle.split_whitespace().nth(1).unwrap().into(), rle.split_once("\nx = ").unwrap().1.into())
    }

    fn save(&self, arguments: &str) {
        self.run(env!("CARGO_BIN_EXE_lifelapse"), &format!("run {arguments}"));
    }

    /// Runs `file` in `bgolly`, and returns the result in the form that [`Self::ours`] gives. The
    /// position is meaningless for QuickLife, since Golly writes one only in macrocell files.
    fn theirs(&self, algorithm: &str, file: &str, generations: u32) -> (String, String) {
        let result = if algorithm == "QuickLife" { "golly.rle" } else { "golly.mc" };
        self.run("bgolly", &format!("-a {algorithm} -q -q -m {generations} -o {result} {file}"));
        self.ours(&format!("{result} -g 0"))
    }
}

#[test]
#[ignore = "needs bgolly"]
fn every_family_and_grid_runs_as_in_golly() {
    let bench = Bench::new();
    let rules =
        ["B3/S23", "B3678/S34678", "B2/S013V", "B2-a/S12", "345/2/4", "2-i3/2ce3/7", "12/1/256V"];
    let grids = [
        "",
        ":P71,40",
        ":P0,33",
        ":T64,65",
        ":T30,0",
        ":T31+7,20",
        ":T31,20-3",
        ":K40*,21",
        ":K40*+1,21",
        ":K21,40*+1",
        ":C67,30",
        ":S33",
    ];
    for (rule, grid) in rules.into_iter().flat_map(|rule| grids.map(|grid| (rule, grid))) {
        bench.save(&format!("--soup 70x70 --rule {rule}{grid} -g 3 -o start.rle"));
        // `bgolly` takes the generation to stop at, and the file starts at generation 3.
        let theirs = bench.theirs(
            if rule.starts_with('B') { "HashLife" } else { "Generations" },
            "start.rle",
            63,
        );
        assert_eq!(bench.ours("start.rle -g 60"), theirs, "{rule}{grid}");
    }
}

#[test]
#[ignore = "needs bgolly"]
fn b0_rules_run_as_in_golly() {
    let bench = Bench::new();
    for rule in [
        "B013568/S01",
        "B0123478/S01234678",
        "B0124-k/S1c25",
        "B02/S14V",
        "B01/S1V",
        "B03/S23:T40,31",
        "B03/S238:P40,31",
    ] {
        bench.save(&format!("--soup 50x50 --rule {rule} -g 0 -o start.rle"));
        for generations in [20, 21] {
            let ours = bench.ours(&format!("start.rle -g {generations}"));
            assert_eq!(ours.1, bench.theirs("QuickLife", "start.rle", generations).1, "{rule}");
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn every_hensel_letter_means_what_it_does_in_golly() {
    let bench = Bench::new();
    for (count, letters) in (1..=7).zip([2, 6, 10, 13, 10, 6, 2]) {
        for letter in "cekainyqjrtwz".chars().take(letters) {
            bench.save(&format!("--soup 80x80 --density 0.5 --rule B{count}{letter}/S{count}-{letter} -g 0 -o start.rle"));
            assert_eq!(
                bench.ours("start.rle -g 1"),
                bench.theirs("HashLife", "start.rle", 1),
                "{count}{letter}"
            );
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn golly_reads_what_is_written_as_the_same_cells_in_the_same_place() {
    let bench = Bench::new();
    let start = "#CXRLE Pos=-1000,777\n#N Name\n#C Comment\nx = 0, y = 0, rule = B36/S23\nbo$2bo$3o70$100b3o!";
    fs::write(bench.0.path().join("start.rle"), start).unwrap();
    for file in ["a.rle", "a.rle.gz", "a.lif", "a.mc", "a.mc.gz"] {
        bench.save(&format!("start.rle -g 0 -o {file}"));
        assert_eq!(bench.theirs("HashLife", file, 0), bench.ours("start.rle -g 0"), "{file}");
    }
    bench.save("start.rle --rule Life -g 0 -o a.cells");
    assert_eq!(
        bench.theirs("HashLife", "a.cells", 0).1,
        bench.ours("start.rle --rule Life -g 0").1
    );

    bench.save("--soup 90x40 --rule 23/2/200 -g 150 -o a.mc");
    assert_eq!(bench.theirs("Generations", "a.mc", 0), bench.ours("a.mc -g 0"));
}

#[test]
#[ignore = "needs bgolly"]
fn a_pattern_with_no_position_goes_where_golly_puts_it() {
    let bench = Bench::new();
    for start in [
        "x = 3, y = 3\nbo$2bo$3o!",
        "x = 5, y = 4, rule = B3/S23:T11,10\nbo$2bo$3o!",
        "x = 0, y = 0, rule = B3/S23:T11,10\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23:T0,10\nbo$2bo$3o!",
        "#MCell 4.0\n#GAME Life\n#RULE 23/3\n#BOARD 20x21\n#WRAP 1\n#L $3.A$4.A$2.3A",
        "#MCell 4.0\n#GAME Life\n#RULE 23/3\n#BOARD 11x11\n#WRAP 0\n#L 2A$2A",
        "#MCell 4.0\n#GAME Life\n#RULE 23/3\n#BOARD 20x20\n#WRAP 0\n#L 4$6.4A",
        "#Life 1.05\n#P -5 9\n.*\n\n..*\n***\n#P\n**",
    ] {
        fs::write(bench.0.path().join("start"), format!("{start}\n")).unwrap();
        assert_eq!(bench.ours("start -g 0"), bench.theirs("HashLife", "start", 0), "{start}");
    }
}

#[test]
#[ignore = "needs bgolly"]
fn a_file_is_warned_of_exactly_when_golly_reads_it_otherwise() {
    let bench = Bench::new();
    for (start, file, is_misread) in [
        ("o19998bo$o!", "a.cells", true),
        ("o19997bo$o!", "a.cells", false),
        ("#CXRLE Pos=3000000000,0\n3o!", "a.rle", true),
        ("#CXRLE Pos=3000000000,0\n3o!", "a.lif", true),
        ("#CXRLE Pos=3000000000,0\n3o!", "a.mc", false),
        ("#CXRLE Pos=2000000000,0\n3o!", "a.rle", false),
        ("x = 3, y = 1, rule = B013568/S01\n3o!", "a.mc", true),
    ] {
        fs::write(bench.0.path().join("start.rle"), start).unwrap();
        let run = |program: &str, arguments: String| {
            Command::new(program).args(arguments.split(' ')).current_dir(&bench.0).output().unwrap()
        };
        let ours = run(env!("CARGO_BIN_EXE_lifelapse"), format!("run start.rle -g 0 -o {file}"));
        let is_warned_of = String::from_utf8(ours.stderr).unwrap().contains("Golly");

        let result = bench.0.path().join("golly.mc");
        let _ = fs::remove_file(&result);
        run("bgolly", format!("-a HashLife -q -q -m 0 -o golly.mc {file}"));
        // Golly centres a plaintext file, which has no position.
        let cells = |name: &str| {
            let (position, cells) = bench.ours(&format!("{name} -g 0"));
            (file != "a.cells").then_some(position).into_iter().chain([cells]).collect::<String>()
        };
        let is_same = result.exists() && cells("golly.mc") == cells("start.rle");
        assert_eq!((is_warned_of, is_same), (is_misread, !is_misread), "{start} as {file}");
    }
}

#[test]
#[ignore = "needs bgolly"]
fn hexagons_maps_ranges_and_tables_run_as_in_golly_from_what_is_written() {
    let bench = Bench::new();
    let grids = ["", ":P71,40", ":T64,65", ":K40*+1,21", ":S33"];
    for (algorithm, rules, grids) in [
        ("HashLife", &["B2/S34H", "MAPQ4qWu4Y5kgdoXSV4rPshCw", "MAPfI1cfQ", "W30"][..], &grids[..]),
        ("Generations", &["0156/26/5H", "MAPQ4qWu4Y5kgdoXSV4rPshCw/3"], &grids),
        (
            "RuleLoader",
            &["WireWorld", "Langtons-Ant", "LangtonsAnt_LLRR", "Codd", "HPP", "LifeHistory"],
            &grids,
        ),
        (
            "RuleLoader",
            &["Banks-I", "Worm-1040512", "Ed-rep", "BBM-Margolus-emulated"],
            &grids[..1],
        ),
    ] {
        for (rule, grid) in rules.iter().flat_map(|rule| grids.iter().map(move |grid| (rule, grid)))
        {
            // Golly 3.3 runs `MAPfI1cfQ` upside down from any macrocell file, even one that it
            // wrote, so that rule is tested only from RLE.
            for file in
                ["start.rle", "start.mc"].into_iter().take(if *rule == "MAPfI1cfQ" { 1 } else { 2 })
            {
                bench.save(&format!(
                    "--soup 70x70 --density 0.2 --marks --rule {rule}{grid} -g 3 -o {file}"
                ));
                bench.run(
                    "bgolly",
                    &format!("-a {algorithm} -s {RULES}/ -q -q -m 33 -o golly.mc {file}"),
                );
                let ours = bench.ours(&format!("{file} --marks -g 30"));
                assert_eq!(ours, bench.ours("golly.mc --marks -g 0"), "{rule}{grid} from {file}");
            }
        }
    }

    for rule in
        ["R5,C0,M1,S34..58,B34..45,NM", "R3,C5,M0,S4..12,B5..7,NN", "R4,C0,M1,S20..38,B20..28,NC"]
    {
        for grid in [":P150,140", ":T70,71"] {
            bench.save(&format!(
                "--soup 70x70 --density 0.45 --rule {rule}{grid} -g 0 -o start.rle"
            ));
            let mut golly = Command::new("bgolly");
            golly.args([
                "-a",
                "Larger than Life",
                "-q",
                "-q",
                "-m",
                "30",
                "-o",
                "golly.rle",
                "start.rle",
            ]);
            assert!(golly.current_dir(&bench.0).output().unwrap().status.success());
            assert_eq!(
                bench.ours("start.rle -g 30").1,
                bench.ours("golly.rle -g 0").1,
                "{rule}{grid}"
            );
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn each_of_gollys_tables_runs_a_soup_as_in_golly() {
    let (bench, mut count) = (Bench::new(), 0);
    for file in fs::read_dir(RULES).unwrap().map(|entry| entry.unwrap().path()) {
        let text = String::from_utf8_lossy(&fs::read(&file).unwrap_or_default()).into_owned();
        let rule = file.file_stem().unwrap().to_str().unwrap();
        // A rule file with neither section holds only colours and icons.
        if !text.contains("\n@TABLE") && !text.contains("\n@TREE") {
            continue;
        }
        // The header keeps the table's name even if Lifelapse runs that name as a rule of another
        // family, since the two must agree.
        let (_, soup) =
            bench.ours(&format!("--soup 60x60 --density 0.4 --marks --rule {rule} -g 0"));
        let start = format!("x = 60, y = 60, rule = {rule}\n{}", soup.split_once('\n').unwrap().1);
        fs::write(bench.0.path().join("start.rle"), start).unwrap();
        bench
            .run("bgolly", &format!("-a RuleLoader -s {RULES}/ -q -q -m 12 -o golly.mc start.rle"));
        assert_eq!(
            bench.ours("start.rle --marks -g 12"),
            bench.ours("golly.mc --marks -g 0"),
            "{rule}"
        );
        count += 1;
    }
    assert!(count > 30, "{count}");
}

/// Golly's table is written out here for every count of neighbours of each colour, with no variables.
#[test]
#[ignore = "needs bgolly"]
fn life_in_colours_runs_as_a_table_does_in_golly() {
    let bench = Bench::new();
    for (name, colours) in [("Immigration", 2_u32), ("QuadLife", 4)] {
        let states = colours + 1;
        let mut table = format!(
            "@RULE {name}\n@TABLE\nn_states:{states}\nneighborhood:Moore\nsymmetries:permute\n"
        );
        for number in 0..states.pow(9) {
            let [own, around @ ..] =
                [0, 1, 2, 3, 4, 5, 6, 7, 8].map(|place| number / states.pow(place) % states);
            let next = match (own, around) {
                _ if !around.is_sorted() => continue,
                (0, [.., 0, a @ 1..=4, b, c]) if a < b && b < c => 10 - a - b - c,
                (0, [.., 0, 1..=4, middle, _]) => middle,
                (_, [.., 0, _, 1..=4, _]) => own,
                _ => 0,
            };
            table += &format!("{own},{},{next}\n", around.map(|it| it.to_string()).join(","));
        }
        fs::create_dir_all(bench.0.path().join("golly")).unwrap();
        fs::write(bench.0.path().join(format!("golly/{name}.rule")), table).unwrap();
        for grid in ["", ":P18,16", ":T64,65"] {
            bench.save(&format!("--soup 70x70 --rule {name}{grid} -g 0 -o start.rle"));
            bench.run("bgolly", "-a RuleLoader -s golly/ -q -q -m 60 -o golly.mc start.rle");
            assert_eq!(bench.ours("start.rle -g 60"), bench.ours("golly.mc -g 0"), "{name}{grid}");
        }
    }
}
