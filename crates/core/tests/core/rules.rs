//! Tests of parsing and printing rules, as people write them and as Golly does.

use lifelapse_core::{CellRect, Rule, Transition};
use proptest::prelude::*;

use crate::{naive::rules, seeded};

fn rule(text: &str) -> Rule {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn usual_spellings_agree() {
    for (canonical, spellings) in [
        (
            "B3/S23",
            &[
                "b3s23",
                "S23/B3",
                "B3/S32",
                "23/3",
                "Life",
                "Conway",
                "B3_S23",
                " B3 / S23 ",
                "23/3/2",
            ][..],
        ),
        ("LifeHistory", &["B3/S23History"]),
        ("B3/S23", &["Life:T0,0", "Life:P", "B3aceijknqry/S2-3"]),
        ("B36/S23", &["s23b36", "HighLife"]),
        ("B2/S", &["/2", "B2", "Seeds", "B2/"]),
        ("B/S3", &["3/", "S3"]),
        ("B3678/S34678", &["Day & Night"]),
        ("B3/S2-i34q", &["tlife", "b3s2acekn34q", "2-i34q/3"]),
        ("B2-a/S12", &["B2cekin/S12", "B2ceikn_S21"]),
        ("B2cin/S", &["B2nic/S", "B2-aek/S"]),
        ("B4aceikny/S", &["B4-qjrtwz/S"]),
        ("B3/S", &["B2-aceikn3/S"]),
        ("B2/S013V", &["013/2v", "b2s013v", "B2v_S013"]),
        (
            "345/2/4",
            &["B2/S345/C4", "B2/S345/G4", "B2/S345/4", "g4b2s345", "Star Wars", "C4/B2/S345"],
        ),
        ("/2/3", &["Brian's Brain"]),
        ("3/2/256V", &["B2/S3V/C256"]),
        ("B3/S23:T10,10", &["life:t10", "Life:T10,", "Life:T10+10,10"]),
        ("B3/S23:T10-3,8", &["Life:T10-23,8"]),
        ("B3/S23:K10,8*", &["Life:K10,8"]),
        ("B3/S23:K10*+1,8", &["Life:K10*+3,8"]),
        ("B3/S23:K9*,8", &["Life:K9*+1,8"]),
        ("B2/S34H", &["34/2h", "HexLife"]),
        ("W30", &["w30", "Rule 30"]),
        ("R5,C0,M1,S34..58,B34..45,NM", &["Bosco's rule", "r5,c0,m1,s34..58,b34..45,nm"]),
        ("WireWorld", &["wireworld"]),
        ("Langtons-Ant", &["Langton's ant"]),
        ("B3/S23:S30", &["Life:S30,30"]),
    ] {
        for text in spellings.iter().chain([&canonical]) {
            assert_eq!(rule(text).to_string(), canonical, "{text}");
        }
    }
}

#[test]
fn what_cannot_run_is_refused_by_name_and_with_its_cause() {
    for (text, cause) in [
        ("", "not a known name"),
        ("23", "not a known name"),
        ("JvN29", "need a table"),
        ("B3/B3", "not a known name"),
        ("BBM-Margolus-emulated", "not a known name"),
        ("B39/S23", "at most 8"),
        ("B5/S23V", "at most 4"),
        ("B2a/SV", "no letters"),
        ("B1a/S", "no arrangement 1a"),
        ("B5z/S", "no arrangement 5z"),
        ("23/3/1", "2 to 256"),
        ("23/3/257", "2 to 256"),
        ("23/03/3", "no neighbours"),
        ("B7/S34H", "at most 6"),
        ("W23", "even"),
        ("MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA", "86, 22 or 6"),
        ("R501,C0,M1,S34..58,B34..45,NM", "1 to 500"),
        ("R1,C0,M0,S2..9,B3..3,NM", "at most 8"),
        ("R2,C0,S2,B3,NQ", "neighbourhood"),
        ("Bosco:K100*,100", "a plane, or a torus"),
        ("Life:X5", "P, T, K, C or S"),
        ("Life:P-1,5", "P, T, K, C or S"),
        ("Life:P3000000000", "2,000,000,000"),
        ("Life:T10+1,8+1", "one pair"),
        ("Life:T0,8+1", "infinite"),
        ("Life:K10*,8+1", "twisted"),
        ("Life:K10*,8*", "one side"),
        ("Life:S5,6", "equal"),
    ] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(&format!("\"{text}\"")) && message.contains(cause), "{message}");
    }
}

#[test]
fn a_grid_is_centred_as_in_golly() {
    assert_eq!(
        rule("Life:P7,4").grid().rect(),
        CellRect { left: -3, top: -2, right: 4, bottom: 2 }
    );
}

#[test]
fn counts_can_be_read_and_toggled() {
    let tlife = rule("tlife");
    assert_eq!(
        [1, 2, 3].map(|count| tlife.allows(Transition::Survival, count)),
        [Some(false), None, Some(true)]
    );
    let toggled = tlife
        .allowing(Transition::Survival, 2, true)
        .and_then(|rule| rule.allowing(Transition::Survival, 4, false));
    assert_eq!(toggled, Ok(Rule::LIFE));
    assert!(rule("/2/3").allowing(Transition::Birth, 0, true).is_err());
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn what_is_printed_parses_to_the_same_rule(naive in rules()) {
        prop_assert_eq!(rule(&naive.rule().to_string()), naive.rule());
    }

    #[test]
    fn any_text_is_a_rule_or_an_error(text in "[bsBScgvhw/_0-9aeiz:tkp*+,é -]{0,14}|R[0-3],C[0-4],(M[01],)?S[0-9.,-]{0,5},B[0-9.,-]{0,5}(,N[MNL@W0-9#]{1,3})?") {
        if let Ok(parsed) = text.parse::<Rule>() {
            prop_assert_eq!(rule(&parsed.to_string()), parsed);
        }
    }
}

#[test]
fn a_rule_is_never_taken_for_a_nearby_one() {
    for (text, words) in [
        ("Conway++", "Conway++"),
        ("Life?", "Life?"),
        ("Bosco:T9,9", "at least 10"),
        ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus"),
        ("B45/S34L", "triangular"),
        ("B2o/S2m34H", "isotropic hexagonal"),
    ] {
        let error = text.parse::<Rule>().unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
