//! Forecasts for a part in hand, snapping it into place, and the lanes of eaters and reflectors.

use lifelapse_core::{
    Blend, Cell, Clip, Deadline, Edit, Orientation, Snapshot,
    job::{Job, Progress},
    library::{self, Category},
    workbench::{Forecast, Forecasting, Lane, LaneSearch, Prospect, Snap},
};

use crate::{GUN, cells_of};

const GLIDER: &str = "bo$2bo$3o!";
const EATER: &str = "2o$obo$2bo$2b2o!";
const BLOCK: &str = "2o$2o!";

fn done<J: Job>(mut job: J) -> J::Output {
    match job.advance(Deadline::NEVER).unwrap() {
        Progress::Done(output) => output,
        Progress::Working(_) => panic!("there was no deadline"),
    }
}

fn at(text: &str, x: i64, y: i64) -> Clip {
    Clip::whole(&cells_of(text)).unwrap().moved_to(Cell::new(x, y)).unwrap()
}

fn with(board: &Snapshot, part: &Clip) -> Snapshot {
    board.edited(&Edit::Paste(part.clone(), Blend::Add)).unwrap()
}

fn forecast(board: &Snapshot, part: Clip) -> Forecast {
    let prospect = Prospect::new(board.clone(), part.frame().centre());
    done(Forecasting::new(prospect, part, Blend::Add)).0.unwrap()
}

#[test]
fn the_words_say_what_running_the_board_gives() {
    let (glider, mut said) = (cells_of(GLIDER), Vec::new());
    for (part, y) in [EATER, BLOCK].into_iter().flat_map(|part| (22..40).map(move |y| (part, y))) {
        let part = at(part, 30, y);
        let (end, words) =
            (with(&glider, &part).advanced(3000).unwrap(), forecast(&glider, part.clone()).words);
        let is_untouched = end == with(&glider.advanced(3000).unwrap(), &part);
        assert_eq!(words == "touches nothing", is_untouched, "{words}");
        assert_eq!(words == "eats the glider", end.with_generation(0) == *part.cells(), "{words}");
        assert_eq!(words.ends_with("leaves nothing"), end.population() == 0, "{words}");
        if words.ends_with("leaves a block") {
            assert_eq!(end.population(), 4);
        }
        said.push(words);
    }
    for words in ["eats the glider", "is hit by the glider and leaves a block", "touches nothing"] {
        assert!(said.contains(&words.into()), "{said:#?}");
    }
}

#[test]
fn a_gun_is_named_and_its_stream_is_followed_back() {
    let gun = cells_of(GUN);
    let meals = (30..60).map(|y| forecast(&gun, at(EATER, 60, y)));
    let meals = Vec::from_iter(meals.filter(|it| it.words == "eats the gliders"));
    let [meal] = &meals[..] else { panic!("eater 1 has one lane this way: {meals:?}") };
    assert!(meal.survives);
    // The stream runs from the gun, at about (23, 9), to the eater.
    assert!((28..58).all(|x| meal.path.iter().any(|it| it.x == x && (it.y - (x - 14)).abs() < 3)));
    assert!(meal.path.iter().all(|cell| cell.x < 66));
    assert_eq!(forecast(&gun, at(GLIDER, -12, -20)).words, "destroys the gun");
}

#[test]
fn a_glider_in_hand_is_eaten_or_shows_where_it_flies() {
    let eater = at(EATER, 30, 30).cells().clone();
    let words = Vec::from_iter((-4..5).map(|y| forecast(&eater, at(GLIDER, 0, y)).words));
    assert_eq!(words.iter().filter(|it| *it == "is eaten").count(), 1, "{words:?}");
    let miss = forecast(&eater, at(GLIDER, 0, 50));
    assert!(miss.words == "touches nothing" && miss.path.contains(&Cell::new(41, 92)));
}

#[test]
fn a_reflector_turns_the_glider_on_its_lane() {
    let snark = library::named("Snark").unwrap().pattern(None).unwrap().snapshot;
    let bare = Clip::cut(&snark.advanced(200).unwrap(), snark.bounds().unwrap()).unwrap();
    let glider = Clip::whole(&snark.object_at(Cell::new(4, 22)).unwrap().unwrap()).unwrap();
    let glider = glider.moved_to(glider.frame().corner().offset(-20, 20)).unwrap();
    assert_eq!(forecast(glider.cells(), bare).words, "turns the glider");
}

#[test]
fn snapping_finds_one_place_after_another_and_turns_the_part_if_it_must() {
    let gun = cells_of(GUN);
    for orientation in [Orientation::ALL[0], Orientation::ALL[2]] {
        let part = at(EATER, 66, 44).turned(orientation).unwrap();
        let (mut snap, mut places) =
            (Snap::new(Prospect::new(gun.clone(), Cell::default()), part), Vec::new());
        for _ in 0..3 {
            let (snapped, next) = done(snap).unwrap();
            let [early, late] =
                [3000, 6000].map(|it| with(&gun, &snapped.clip).advanced(it).unwrap());
            assert_eq!(
                early.with_generation(0),
                late.with_generation(0),
                "the stream is not eaten"
            );
            assert!(!places.contains(&snapped.clip));
            places.push(snapped.clip);
            snap = next;
        }
    }
    assert!(done(Snap::new(Prospect::new(gun, Cell::default()), at(EATER, 200, 0))).is_none());
}

#[test]
fn a_board_that_explodes_has_no_forecast() {
    let seeds = cells_of("x = 4, y = 4, rule = B2/S\nb2o$o2bo$3o$o2bo!");
    let job =
        Forecasting::new(Prospect::new(seeds, Cell::default()), at(BLOCK, 3000, 0), Blend::Add);
    assert_eq!(done(job).0, None);
}

fn lanes_of(name: &str) -> Vec<Lane> {
    done(LaneSearch::new(library::named(name).unwrap().pattern(None).unwrap().snapshot))
}

#[test]
fn reflectors_have_their_published_repeat_times() {
    for (name, time) in
        [("Snark", 43), ("Rectifier", 106), ("Boojum reflector", 202), ("Buckaroo", 30)]
    {
        let turning = lanes_of(name).into_iter().filter(|lane| lane.exit.is_some());
        assert_eq!(turning.map(|lane| lane.repeat_time).min(), Some(time), "{name}");
    }
    assert_eq!(lanes_of("Block"), []);
    assert_eq!(lanes_of("Gosper glider gun"), []);
}

#[test]
fn the_library_states_the_lanes_that_running_finds() {
    for entry in library::all().iter().filter(|entry| entry.category == Category::Eater) {
        let lanes = lanes_of(&entry.name);
        let turns = lanes.iter().any(|lane| lane.exit.is_some());
        let own = lanes.iter().filter(|lane| lane.exit.is_some() == turns);
        let found =
            own.clone().map(|lane| lane.repeat_time).min().map(|it| [own.count() as u64, it]);
        assert_eq!(found, entry.lanes, "{}", entry.name);
    }
}

#[test]
fn a_click_picks_one_whole_object() {
    let pulsar = library::named("Pulsar").unwrap().pattern(None).unwrap().snapshot;
    let board = [at(GUN, 0, 40), at(BLOCK, 17, 0), at(BLOCK, 20, 0)]
        .iter()
        .fold(pulsar.clone(), |all, it| with(&all, it));
    let population = |x, y| board.object_at(Cell::new(x, y)).unwrap().map(|it| it.population());
    let first = pulsar.cells().unwrap()[0].0;
    assert_eq!(population(first.x, first.y), Some(48));
    assert_eq!(
        [population(20, 0), population(24, 40), population(30, 30)],
        [Some(4), Some(36), None]
    );
}
