use super::*;
use crate::model::{Battle, Options, Sequence, Side};
use tempfile::TempDir;

/// A game with nothing but its start.
fn game() -> (TempDir, PathBuf) {
    let scratch = TempDir::new().unwrap();
    let home = scratch.path().join("game");
    let (draft, store) = Draft::begin(&home).unwrap();
    let change = store.begin().unwrap();
    let state = State::new(Battle::default(), Options::default(), "hash".into());
    change.write_state(&state, &[], None).unwrap();
    change.write("mail/outbox/old.eml", "old").unwrap();
    change.commit("new").unwrap();
    draft.publish().unwrap();
    (scratch, home)
}

fn open(home: &Path) -> Result<Store, Error> {
    Store::open(home, Duration::ZERO)
}

#[test]
fn a_change_that_is_dropped_leaves_no_trace() {
    let (_scratch, home) = game();
    let before = entries(&home).unwrap();
    let store = open(&home).unwrap();
    let mut change = store.begin().unwrap();
    change.write("mail/outbox/new.eml", "new").unwrap();
    change.relocate("mail/outbox/old.eml", "mail/withdrawn/old.eml");
    drop(change);
    assert_eq!(store.outbox().unwrap(), ["old.eml"]);
    assert_eq!(entries(&home).unwrap(), before);
}

#[test]
fn the_next_command_finishes_a_committed_change() {
    let (_scratch, home) = game();
    let store = open(&home).unwrap();
    fs::write(home.join(SENT), "in the way").unwrap();
    let mut change = store.begin().unwrap();
    change.relocate("mail/outbox/old.eml", "mail/withdrawn/old.eml");
    change.write("mail/outbox/new.eml", "new").unwrap();
    change.write("mail/sent/done.eml", "done").unwrap();
    assert!(matches!(change.commit("turn"), Err(Error::Unfinished(_))));
    drop(store);

    fs::remove_file(home.join(SENT)).unwrap();
    let store = open(&home).unwrap();
    assert_eq!(store.finished(), Some("turn"));
    assert_eq!(store.outbox().unwrap(), ["new.eml"]);
    assert_eq!(store.list(SENT).unwrap(), ["done.eml"]);
    assert_eq!(store.list(WITHDRAWN).unwrap(), ["old.eml"]);
}

#[test]
fn a_change_cannot_write_outside_the_game() {
    let (scratch, home) = game();
    let store = open(&home).unwrap();
    let change = store.begin().unwrap();
    assert!(change.write("../../../escaped", "x").is_err());
    assert!(change.write(scratch.path().join("escaped"), "x").is_err());
    assert_eq!(entries(scratch.path()).unwrap(), ["game"]);
}

#[test]
fn the_lock_keeps_a_second_command_out_until_the_first_ends() {
    let (_scratch, home) = game();
    let first = open(&home).unwrap();
    assert!(matches!(open(&home), Err(Error::Busy(_))));
    drop(first);
    assert!(Store::open(&home, Duration::from_secs(5)).is_ok());
}

#[test]
fn a_draft_never_replaces_a_game_and_clears_up_after_itself() {
    let (scratch, home) = game();
    assert!(matches!(Draft::begin(&home), Err(Error::Exists(_))));
    drop(Draft::begin(&scratch.path().join("other")).unwrap());
    assert_eq!(entries(scratch.path()).unwrap(), ["game"]);
}

#[test]
fn sides_get_distinct_harmless_folders() {
    let sides = ["gm", "../..", "Île d'Or", "ile dor", "orders", "a/b"].map(Side::new);
    let folders = ["gm-2", "side", "ile-dor", "ile-dor-2", "orders-2", "a-b"];
    assert_eq!(side_folders(&sides), folders);
    assert_eq!(file_name("..\\art/../big:ship.gif"), "big_ship.gif");
    assert_eq!(file_name("art/.."), "file");
}

#[test]
fn a_move_half_comes_before_the_end_of_its_turn() {
    let two_phase = Options {
        sequence: Sequence::TwoPhase,
        ..Options::default()
    };
    let half = Stage::end_of(2).next(&two_phase);
    assert_eq!(half.to_string(), "003-move");
    assert_eq!("3-move".parse(), Ok(half));
    assert_eq!(half.next(&two_phase), Stage::end_of(3));
    assert!(half.follows(Stage::end_of(2)) && Stage::end_of(3).follows(half));
    assert!(!Stage::end_of(4).follows(half) && !half.follows(half));
}
