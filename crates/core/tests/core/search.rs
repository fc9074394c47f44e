//! Tests of soup search. The expected counts are those of lifelib 2.5.6, whose soups and classifier
//! apgsearch uses.

use std::{num::NonZeroUsize, ops::Range, time::Duration};

use lifelapse_core::{
    Analysis, Cell, Deadline, Haul, Kind, Options, Pattern, Rule, Search, SearchError, SoupSymmetry,
};

fn empty(root: &str, rule: &str, symmetry: &str) -> Haul {
    Haul::new(root, rule.parse().unwrap(), symmetry.parse().unwrap()).unwrap()
}

fn searched(haul: Haul, soups: Range<u64>, threads: usize) -> Haul {
    let mut search = Search::new(haul, soups, NonZeroUsize::new(threads));
    assert_eq!(search.advance(Deadline::NEVER), Ok(true));
    search.haul().clone()
}

fn life(root: &str, soups: Range<u64>) -> Haul {
    searched(empty(root, "b3s23", "C1"), soups, 1)
}

#[test]
fn a_soup_is_the_bits_of_its_digest() {
    // This is the SHA-256 of "abc", as given in FIPS 180.
    let digest = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    let bit = |index: usize| {
        u8::from_str_radix(&digest[index / 4..][..1], 16).unwrap() >> (3 - index % 4) & 1
    };
    let expected = Vec::from_iter(
        (0..256)
            .filter(|&index| bit(index) == 1)
            .map(|index| (Cell::new(index as i64 % 16, index as i64 / 16), 1)),
    );
    let addresses = [
        "hashsoup/C1/abc/b3s23",
        "hashsoup/c1/abc",
        "hashsoup/C1/%61bc/B3/S23/\n",
        "https://catagolue.hatsya.com/hashsoup/C1/abc/b3s23",
        "Look at this (catagolue.appspot.com/hashsoup/C1/abc/b3s23).",
    ];
    for address in addresses {
        let soup = address.parse::<Pattern>().unwrap().snapshot;
        assert_eq!(
            (soup.cells().unwrap(), soup.rule()),
            (expected.clone(), Rule::LIFE),
            "{address}"
        );
    }
    for (address, cause) in [
        ("hashsoup/C3/abc/b3s23", "\"C3\" is not one"),
        ("hashsoup/C1", "a seed"),
        ("hashsoup/C1/abc/b9s", "b9s"),
    ] {
        let error = address.parse::<Pattern>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn any_root_has_addresses_that_read_back() {
    let haul = searched(empty("my root/50% #é?", "B36/S23", "D2_+1"), 7..8, 1);
    let soup = haul.address(haul.root(), 7).parse::<Pattern>().unwrap().snapshot;
    let census = Analysis::new(soup, Options::default())
        .with_census()
        .unwrap()
        .finish()
        .unwrap()
        .census
        .unwrap();
    assert_eq!(census.species.iter().map(|it| it.places.len() as u64).sum::<u64>(), haul.objects());
    assert!(haul.objects() > 0);
    assert_eq!(haul.to_string().parse(), Ok(haul));
    for root in ["", " a", "a\nb", &"a".repeat(201)] {
        assert_eq!(Haul::new(root, Rule::LIFE, SoupSymmetry::default()), Err(SearchError::Root));
    }
}

/// A rule and a symmetry, followed by what 200 soups leave: the number of objects, the number of
/// kinds, and the commonest kind with its count.
type Counts = (&'static str, &'static str, u64, usize, (&'static str, u64));

#[rustfmt::skip]
const COUNTS: [Counts; 19] = [
    ("b3s23", "C2_1", 6617, 18, ("xs4_33", 2030)),
    ("b3s23", "C2_2", 6567, 18, ("xs4_33", 1970)),
    ("b3s23", "C2_4", 5545, 22, ("xs4_33", 1837)),
    ("b3s23", "C4_1", 5717, 14, ("xp2_7", 1800)),
    ("b3s23", "C4_4", 7807, 16, ("xp2_7", 2488)),
    ("b3s23", "D2_+1", 4454, 21, ("xs4_33", 1424)),
    ("b3s23", "D2_+2", 4338, 19, ("xp2_7", 1654)),
    ("b3s23", "D2_x", 2012, 18, ("xs4_33", 615)),
    ("b3s23", "D4_+1", 4946, 20, ("xp2_7", 1602)),
    ("b3s23", "D4_+2", 5149, 16, ("xs4_33", 1798)),
    ("b3s23", "D4_+4", 6266, 16, ("xp2_7", 2444)),
    ("b3s23", "D4_x1", 3369, 22, ("xp2_7", 956)),
    ("b3s23", "D4_x4", 4207, 22, ("xs4_33", 1313)),
    ("b3s23", "D8_1", 3052, 20, ("xp2_7", 1032)),
    ("b3s23", "D8_4", 3355, 21, ("xs4_33", 955)),
    ("b3678s34678", "C1", 95, 8, ("xp16_37", 49)),
    ("b38s23", "C1", 3024, 16, ("xs4_33", 1163)),
    ("b3s2-i34q", "C1", 895, 22, ("xs4_33", 347)),
    ("b36s23", "C1", 1412, 15, ("xs4_33", 541)),
];

#[test]
fn every_symmetry_and_other_rules_give_lifelib_s_counts() {
    for (rule, symmetry, objects, kinds, most) in COUNTS {
        let haul = searched(empty("k_other", rule, symmetry), 0..200, 1);
        assert_eq!(
            (haul.objects(), haul.census().len(), haul.census()[0]),
            (objects, kinds, most),
            "{rule} {symmetry}"
        );
        assert!(haul.to_string().contains(&format!("\n@RULE {rule}\n@SYMMETRY {symmetry}\n")));
    }
}

#[test]
fn an_island_that_either_of_two_can_hold_is_split_from_one_of_them() {
    // Which of the two the island is split from is arbitrary, so only the number of objects is
    // compared with lifelib's.
    assert_eq!(searched(empty("k_other", "B2-a/S12", "C1"), 185..186, 1).objects(), 5);
}

#[test]
fn threads_pauses_shards_and_going_on_all_give_the_same_haul() {
    let whole = life("k_same", 0..1500);
    assert_eq!(searched(empty("k_same", "b3s23", "C1"), 0..1500, 3), whole);

    let mut search = Search::new(empty("k_same", "b3s23", "C1"), 0..1500, NonZeroUsize::new(2));
    let mut halfway = None;
    while !search.advance(Deadline::after(Duration::ZERO)).unwrap() {
        assert_eq!(search.haul().soups() + search.remaining(), 1500);
        halfway = halfway.or_else(|| Some(search.haul().clone()).filter(|haul| haul.soups() > 500));
    }
    assert_eq!(*search.haul(), whole);
    let halfway = halfway.unwrap();
    assert_eq!(halfway, life("k_same", 0..halfway.soups()));

    let mut sum = life("k_same", 1000..1500);
    sum.merge(&life("k_same", 0..300)).unwrap();
    let with_a_hole: Haul = sum.to_string().parse().unwrap();
    assert_eq!(searched(with_a_hole, 0..1500, 1), whole);
    sum.merge(&life("k_same", 300..1000)).unwrap();
    assert_eq!(sum.to_string(), whole.to_string());
}

#[test]
fn hauls_that_overlap_or_differ_are_not_added() {
    let mut haul = life("k_a", 10..20);
    let before = haul.clone();
    let overlap = SearchError::Overlap { root: "k_a".into(), first: 19, last: 19 };
    assert_eq!(haul.merge(&life("k_a", 19..30)), Err(overlap));
    assert!(matches!(haul.merge(&empty("k_a", "b36s23", "C1")), Err(SearchError::Rules(..))));
    assert!(matches!(haul.merge(&empty("k_a", "b3s23", "C2_1")), Err(SearchError::Symmetries(..))));
    let vast =
        format!("@ROOT b\n@RULE b3s23\n@SYMMETRY C1\n@NUM_SOUPS {}\n@NUM_OBJECTS 0", u64::MAX);
    assert_eq!(haul.merge(&vast.parse().unwrap()), Err(SearchError::Count));
    assert_eq!(haul, before);

    // Soup 10 of `k_a1` is soup 110 of `k_a`, and soup 5 is its soup 15.
    let overlap = SearchError::Overlap { root: "k_a".into(), first: 15, last: 19 };
    assert_eq!(haul.merge(&life("k_a1", 5..12)), Err(overlap.clone()));
    assert_eq!(life("k_a1", 5..12).merge(&haul), Err(overlap));
    assert_eq!(
        [life("k_a1", 10..12).merge(&haul), life("k_a01", 0..12).merge(&haul)],
        [Ok(()), Ok(())]
    );

    // The same indices under another root are different soups, so they can be merged.
    let other = life("k_b", 10..20);
    haul.merge(&other).unwrap();
    assert_eq!((haul.soups(), haul.objects()), (20, before.objects() + other.objects()));
    assert_eq!(haul.samples("k_b", "xs4_33"), other.samples("k_b", "xs4_33"));
    assert_eq!(haul.to_string().parse().as_ref(), Ok(&haul));
    assert!(haul.merge(&other).is_err());
}

#[test]
fn a_haul_reads_as_people_save_it_and_a_broken_one_says_where() {
    let haul = life("k_lifelapse", 0..20);
    let text = haul.to_string();
    assert!(text.contains("\n@MD5 85bf45e3d4d859b32def3ba5280ac3b7\n@ROOT k_lifelapse\n"));
    assert!(text.contains("\n@SAMPLE_SOUPIDS\nxs4_33 0 1 2 3 4 6 7 9 10 12\n"));
    for saved in [
        format!("\u{feff}{}", text.replace('\n', " \r\n")),
        text.replace('\n', "\r").replace(' ', "\t"),
        format!("{text}\n@LATER 1\nmore\n"),
    ] {
        assert_eq!(saved.parse().as_ref(), Ok(&haul));
    }
    let broken = [
        ("x = 3, y = 3\n3o!".into(), "this is not a haul"),
        (text.replace("@NUM_SOUPS 20", "@NUM_SOUPS -1"), "line 6: expected a whole number"),
        (text.replace("C1", "C<9"), "line 5: expected a symmetry"),
        (text.replace("b3s23", "345/2/4"), "cannot be searched"),
        (text.lines().take(11).collect::<Vec<_>>().join("\n"), "cut short"),
        (text.replace("xs4_33 0", "xs4_<b> 0"), "expected an apgcode"),
        (text.repeat(2), "a second haul"),
    ];
    for (text, cause) in broken {
        let error = text.parse::<Haul>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn rules_that_cannot_be_searched_are_refused() {
    for rule in ["345/2/4", "B2/S34H", "B3/S23:T40,40", "WireWorld", "Bosco"] {
        assert!(
            matches!(
                Haul::new("k", rule.parse().unwrap(), SoupSymmetry::default()),
                Err(SearchError::Rule(_))
            ),
            "{rule}"
        );
    }
    let refusal = |rule| {
        Search::new(empty("k", rule, "C1"), 0..1, None).advance(Deadline::NEVER).unwrap_err()
    };
    for rule in
        ["B2/S", "B34/S34", "B3/S12345", "B1357/S1357", "B3/S45678", "B37/S23", "B2a/S", "B2ae/S"]
    {
        assert!(matches!(refusal(rule), SearchError::Explosive(_)), "{rule}");
    }
    assert!(matches!(refusal("B45678/S2345"), SearchError::Restless(_)));
}

#[test]
fn a_switch_engine_is_growth_and_a_soup_past_its_budget_is_listed() {
    let haul = life("k_lifelapse", 49_622..49_623);
    assert_eq!(
        haul.samples("k_lifelapse", "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"),
        [49_622]
    );

    let haul = searched(empty("k_a", "B458/S2345", "C1"), 183..186, 1);
    assert_eq!((haul.soups(), haul.unresolved("k_a")), (3, &[184][..]));
    assert_eq!(haul.to_string().parse(), Ok(haul));
}

#[test]
fn the_longest_lived_are_those_that_analysis_finds() {
    let mut search =
        Search::new(empty("k_long", "b3s23", "C1"), 0..150, None).with_longest_lived(Vec::new());
    while !search.advance(Deadline::after(Duration::from_millis(1))).unwrap() {}
    let lifespan = |index| {
        let soup = search.haul().address("k_long", index).parse::<Pattern>().unwrap().snapshot;
        match Analysis::new(soup, Options::default()).finish().unwrap().kind {
            Kind::Settles { generation, .. } | Kind::Dies { generation } => (generation, index),
            kind => panic!("{kind:?}"),
        }
    };
    let mut all = Vec::from_iter((0..150).map(lifespan));
    all.sort_by(|a, b| b.cmp(a));
    assert_eq!(
        Vec::from_iter(search.longest_lived().iter().map(|it| (it.generations, it.index))),
        all[..10]
    );
}

#[test]
fn a_log_of_apgsearch_s_reads_as_its_haul() {
    let haul = life("k_log", 0..20);
    let log = format!("someone's key\n{haul}");
    let utf_16 = format!("\u{feff}{log}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [log.clone().into_bytes(), utf_16] {
        assert_eq!(Haul::read(&bytes), Ok(haul.clone()));
    }
    let on_a_gpu = Haul::read(log.replace("@SYMMETRY C1", "@SYMMETRY G1").as_bytes()).unwrap();
    assert_eq!((on_a_gpu.symmetry().to_string(), on_a_gpu.census()), ("G1".into(), haul.census()));
    assert!(Haul::read(b"a shopping list").unwrap_err().to_string().contains("not a haul"));
}

#[test]
fn thousands_of_roots_add_up_and_an_overlap_among_them_is_found() {
    let one = life("k_0x", 0..20);
    let named = |root: &str| one.to_string().replace("k_0x", root).parse::<Haul>().unwrap();
    let mut sum = one.clone();
    (1..3000).for_each(|index| sum.merge(&named(&format!("k_{index}x"))).unwrap());
    assert_eq!((sum.soups(), sum.objects()), (60_000, 3000 * one.objects()));
    // Soup 0 of the second root is soup 10 of `k_77x`.
    for root in ["k_77x", "k_77x1"] {
        assert!(sum.merge(&named(root)).is_err(), "{root}");
    }
}
