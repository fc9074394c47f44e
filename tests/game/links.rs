//! Sharing by link.

use super::player::{GLIDER, Player, at};

fn with_pasted(link: &str) -> Player {
    let mut player = Player::cleared();
    player.click(at(9, 9));
    player.tap(" ");
    player.paste(link);
    player.saved_files();
    player
}

#[test]
fn a_link_brings_the_same_board_and_speed_and_pauses_a_running_game() {
    let mut sender = Player::opening(
        "#CXRLE Pos=-70000000000,5 Gen=3\n#N <b>Mine\nx = 3, y = 2, rule = 345/2/4\nABC$3A!",
    );
    sender.scroll(at(13, 2), 3.0);
    sender.tap("+ ");
    sender.share_link();
    let mut player = with_pasted(&format!("{}.\n", sender.clipboard()));
    player.wait(0.5);
    assert_eq!(player.universe().snapshot(), sender.universe().snapshot());
    assert!(
        player.find("30/s").is_some() && player.board().about().name.as_deref() == Some("<b>Mine")
    );
}

#[test]
fn a_build_that_knows_no_page_gives_no_address() {
    let mut player = Player::opening("3o!");
    player.share_link();
    let page = option_env!("LIFELAPSE_WEB_URL").unwrap_or_default();
    assert!(player.clipboard().starts_with(&format!("{page}#v1=")));
    assert_eq!(player.last_toast().contains("a link"), !page.is_empty());
}

/// A link that has been given out. It must open in every later release.
#[test]
fn a_link_of_version_1_opens() {
    let player = with_pasted(
        "https://example.org/life/#v1=eJwrLkhNTVGwVTAz0DPgKkgsLQbzSopKU7mSU3NyioEcJWXniCAfV4WA_GJbAx0DBffUPFuTmLwKoJSxjkIlhCoqzUkFspyMzfSDjYxj8pLyVYyA2DhfMSZPiassM7UcKFutADITyIg21FEwjNVRyE9LK04tAQkY6JnqKAAJoCBITXx5ZkpJBlDCCOguhVouAIHULnc",
    );
    assert_eq!(
        (player.cells(), player.generation(), player.rule()),
        (GLIDER.into(), 4, "B36/S23".into())
    );
    assert_eq!(player.view().pixels_per_cell(), 20.0);
}

#[test]
fn a_link_may_name_a_pattern() {
    for (name, population) in [("gosper-glider-gun", 36), ("Gosper%20gun", 36), ("xq4_153", 5)] {
        assert_eq!(with_pasted(&format!("#pattern={name}")).cells().len(), population, "{name}");
    }
    assert!(with_pasted("#pattern=plusar").last_toast().contains("but it has pulsar"));
}

#[test]
fn a_damaged_link_gives_a_toast_and_keeps_the_board() {
    let mut sender = Player::new();
    sender.share_link();
    let link = sender.clipboard().clone();
    let swapped = format!(
        "{}{}{}",
        &link[..200],
        if &link[200..201] == "A" { "B" } else { "A" },
        &link[201..]
    );
    for damaged in [&link[..link.len() - 2], &link[..link.len() / 2], &swapped, "#v1=", "#v1=ü"] {
        let player = with_pasted(damaged);
        assert_eq!(
            player.last_toast(),
            "Sorry, the link cannot be opened: it is damaged or cut short."
        );
        assert_eq!(player.cells(), [(9, 9)]);
    }
}

#[test]
fn a_board_too_big_for_a_link_offers_the_file() {
    let mut player = Player::new();
    player.tap("[[[");
    player.tap("r");
    player.share_link();
    assert!(player.find("Save it as a file").is_some() && player.clipboard().is_empty());
}

#[test]
fn a_board_from_a_link_stays_under_recent_when_another_link_is_opened() {
    let mut player = with_pasted("#pattern=pulsar");
    let pulsar = player.cells();
    player.paste("#pattern=acorn");
    player.saved_files();
    let mut player = Player::returning(player.quit());
    super::storage::show_recent(&mut player);
    player.await_words("Pulsar");
    player.press("Pulsar");
    player.saved_files();
    assert_eq!(player.cells(), pulsar);
}
