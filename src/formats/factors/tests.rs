use super::*;
use crate::formats::Diagnostic;
use crate::model::Size;
use crate::rulebook::DamageKind::{Armour, Hull, Plain};
use crate::rulebook::Formula::{Chain, Dice, Negative, Number};
use crate::rulebook::{Attacker, Formula, Operator, Property, Variable, Weapon, editions};

fn table(text: &str) -> Result<Reading<Rulebook>, Diagnostics> {
    let (options, stats) = (Options::default(), BTreeSet::from(["ammo".to_owned()]));
    read(options, Some(&Source::new("factors.txt", text)), &stats)
}

fn row(damage: &str, special: &str) -> String {
    format!("house  1  Gun  {damage}  -  {special}")
}

fn entry(damage: &str, special: &str) -> CatalogueEntry {
    let book = table(&row(damage, special)).unwrap().value;
    book.catalogue.find("gun").unwrap().clone()
}

fn gun(damage: &str, special: &str) -> Weapon {
    entry(damage, special).weapon
}

fn error(damage: &str, special: &str) -> Diagnostic {
    table(&row(damage, special)).unwrap_err().0.remove(0)
}

fn chain(first: Formula, operator: Operator, second: Formula) -> Formula {
    Chain(Box::new(first), vec![(operator, second)])
}

#[test]
fn the_built_in_catalogues_read_without_a_warning() {
    for edition in editions::EVERY {
        let options = Options {
            edition,
            ..Options::default()
        };
        let (source, mut book) = (built_in(edition), Rulebook::empty(options));
        let reading = extend(&mut book, &source, &BTreeSet::new()).unwrap();
        assert_eq!(reading.warnings, []);
        assert!(recognises(&source));
    }
}

#[test]
fn each_edition_answers_to_the_others_beam_names() {
    let name = |edition, alias| {
        let book = usual_book(editions::named(edition).unwrap());
        book.catalogue.find(alias).unwrap().name.clone()
    };
    assert_eq!(name("ft2", "class-3 beam"), "A-Battery");
    assert_eq!(name("fb", "C battery"), "Class 1 Beam");
}

#[test]
fn kinds_follow_a_complete_formula() {
    let weapon = gun("2D6 armour|heat / 2 hull|hull prismatic", "stat Heat 2");
    let heat = Formula::Variable(Variable::Firer(Property::Stat("heat".into())));
    let amounts: Vec<_> = weapon.damage.iter().map(|s| s.amount.clone()).collect();
    let own_hull = Formula::Variable(Variable::Firer(Property::Hull));
    let half_heat = chain(heat, Operator::Divide, Number(2));
    assert_eq!(amounts, [Dice(2), half_heat, own_hull]);
    let kinds: Vec<_> = weapon.damage.iter().map(|s| &s.kinds[..]).collect();
    assert_eq!(kinds, [&[Armour][..], &[Hull], &[Plain, Armour, Hull]]);
    assert_eq!(weapon.stats, [("heat".to_owned(), Number(2))]);
}

#[test]
fn operators_bind_as_in_c() {
    let product = chain(Number(2), Operator::Multiply, Negative(Box::new(Number(3))));
    let sum = chain(Number(1), Operator::Add, product);
    let test = chain(sum, Operator::AtMost, Number(4));
    assert_eq!(
        gun("1 + 2*-3 <= 4 == 5", "-").damage[0].amount,
        chain(test, Operator::Equal, Number(5))
    );
}

#[test]
fn keywords_are_parted_by_commas_outside_brackets() {
    let weapon = gun("-", "Hit max(2, 3),  only escorts, cruiser, once");
    assert!(matches!(weapon.hit, Some(Formula::Call(_, pair)) if pair.len() == 2));
    assert_eq!(weapon.only, [Size::Escort, Size::Cruiser]);
    assert_eq!(entry("-", "once, alias Pop Gun").aliases, ["Pop Gun"]);
    assert!(weapon.once && weapon.damage.is_empty());
}

#[test]
fn a_row_replaces_the_one_with_its_category_and_index() {
    let reading = table("Beam\t3\tLong Gun\td6\t-\t-").unwrap();
    assert_eq!(
        reading.value.catalogue.find("A-Battery").unwrap().name,
        "Long Gun"
    );
    assert_eq!(reading.warnings, []);
    let warnings = table("house\t3\tA-Battery\td6\t-\t-").unwrap().warnings;
    assert!(warnings[0].message.contains("no longer `beam 3`"));
}

#[test]
fn an_error_names_its_column() {
    // The damage starts in column 16, and after a damage of `1` the special starts in column 22.
    let cases = [
        ("2 + * 3", "-", 20, "expected a number"),
        ("(d6", "-", 19, "`)`"),
        ("2d8", "-", 16, "six sides"),
        ("d6 shields", "-", 19, "kind of damage"),
        ("1 + bnad(6)", "-", 20, "no function"),
        ("if(1, 2)", "-", 16, "needs 3"),
        ("ammo + target_amo", "-", 23, "not a variable or a stat"),
        ("99999999999999999999", "-", 16, "limit"),
        ("1", "once, rnage 6", 28, "not a keyword"),
        ("1", "hit 2, hit 3", 29, "twice"),
        ("1", "range", 27, "nothing more"),
        ("1", "stat mass 1", 27, "name for the stat"),
        ("1", "only whales", 27, "escort"),
        ("1", "mass d6", 27, "rolls no dice"),
        ("1", "mass mass", 27, "not a variable here"),
        ("1", "points 3 * hull", 33, "not a variable here"),
        ("1", "beam_die -1", 16, "a defence does no damage"),
        ("-", "is drive, takes 1", 32, "one thing only"),
        ("-", "is teapot", 25, "fire-control"),
        ("-", "repair soon", 29, "0 to 9"),
    ];
    for (damage, special, column, words) in cases {
        let error = error(damage, special);
        assert_eq!(
            (error.line, error.column),
            (Some(1), Some(column)),
            "{error}"
        );
        assert!(error.message.contains(words), "{error}");
    }
}

#[test]
fn every_bad_row_is_reported() {
    let problems = table("house 1 Gun d6 - -\n\nhouse  x  Gun  d6 +  -  -").unwrap_err();
    let lines: Vec<_> = problems.0.iter().filter_map(|p| p.line).collect();
    assert_eq!(lines, [1, 3, 3]);
}

#[test]
fn formulas_have_limits() {
    let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(gun(&nested(32), "-").damage[0].amount, Number(1));
    assert_eq!(gun("1000d6", "-").damage[0].amount, Dice(1000));
    for deep in [nested(33), nested(100_000), "-".repeat(100_000)] {
        assert!(error(&deep, "-").message.contains("limit of 32 deep"));
    }
    for many in ["1001d6", "600d6|600d6", "beam(1001)", "sum(501, 2d6)"] {
        assert!(error(many, "-").message.contains("limit of 1000 dice"));
    }
}

#[test]
fn a_spreadsheets_heading_and_quotes_and_a_closing_comment_change_nothing() {
    let saved = "Category\tIndex\tName\n\"house\"\t1.0\tGun\td6\t-\t\"range 6, once\"\t# new";
    let factors = table(saved).unwrap().value.catalogue;
    assert_eq!(factors.find("Gun"), Some(&entry("d6", "range 6, once")));
    assert!(recognises(&Source::new("factors.txt", saved)));
}

#[test]
fn a_run_of_indexes_makes_an_entry_for_each() {
    let book = table("house  2-4  Lance-{class}  class  -  alias L{class}")
        .unwrap()
        .value;
    let index = |name| book.catalogue.find(name).map(|entry| entry.index);
    assert_eq!(
        ["Lance-1", "Lance-2", "L4"].map(index),
        [None, Some(2), Some(4)]
    );
    assert_eq!(
        table("house  1-9  Lance-{class}  d7  -  -")
            .unwrap_err()
            .0
            .len(),
        1
    );
}

#[test]
fn a_row_without_a_name_adds_to_an_earlier_one() {
    let book = table("hbw  2  -  -  -  range 12, alias Lance")
        .unwrap()
        .value;
    let entry = book.catalogue.find("Lance").unwrap();
    assert_eq!(
        (entry.name.as_str(), &entry.weapon.range),
        ("HBW-2", &Some(Number(12)))
    );
    assert!(entry.weapon.charge.is_some());
    assert!(
        table("hbw  7  -  -  -  range 12")
            .unwrap_err()
            .to_string()
            .contains("expected the name")
    );
}

#[test]
fn a_house_gun_never_replaces_equipment_or_an_attack_of_its_category() {
    let reading = table("screen  1  Flare  1  -  -\nmine  1  Limpet  1  -  -").unwrap();
    let catalogue = reading.value.catalogue;
    assert_eq!(catalogue.find_equipment("Screen").unwrap().name, "Screen");
    assert_eq!(catalogue.attack(Attacker::Mine).unwrap().name, "Mine");
    assert_eq!(reading.warnings, []);
}

#[test]
fn a_defence_names_categories_that_exist() {
    let against = entry("-", "against beam, needle, mine and Fighters, takes 1")
        .defence
        .against;
    assert_eq!(against, ["beam", "needle", "mine", "fighters"]);
    assert_eq!(
        error("-", "takes 1, against torpedos").hint.unwrap(),
        "did you mean `torpedo`?"
    );
}

#[test]
fn abilities_are_parted_by_spaces_or_commas() {
    use crate::rulebook::Ability::{Feeble, NoRerolls, Rests};
    let found = entry("d6", "has rests feeble, no-rerolls, once");
    assert!(
        [Rests, Feeble, NoRerolls]
            .into_iter()
            .all(|it| found.has(it))
            && found.weapon.once
    );
    let told = table(&row("d6", "has rest")).unwrap_err().to_string();
    assert!(told.contains("did you mean `rests`?"), "{told}");
}
