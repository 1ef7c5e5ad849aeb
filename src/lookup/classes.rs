//! Units by their kind: `the carrier`, `DDs`, `capital ships`, `interceptors`.

use super::directory::{at_places, directory};
use crate::model::Size;
use crate::model::words::fold;
use crate::view::{Contact, View};

/// The usual classes: the name as one word, its other names, and the size that a bogey of it shows.
#[rustfmt::skip]
const CLASSES: &[(&str, &[&str], Option<Size>)] = &[
    ("scout", &["sc"], Some(Size::Escort)),
    ("corvette", &["ct"], Some(Size::Escort)),
    ("frigate", &["ff"], Some(Size::Escort)),
    ("destroyer", &["dd", "tincan"], Some(Size::Escort)),
    ("lightcruiser", &["cl"], Some(Size::Cruiser)),
    ("cruiser", &["ca"], Some(Size::Cruiser)),
    ("battlecruiser", &["bc"], Some(Size::Capital)),
    ("battleship", &["bb"], Some(Size::Capital)),
    ("dreadnought", &["dn", "dreadnaught"], Some(Size::Capital)),
    ("superdreadnought", &["sdn"], Some(Size::Capital)),
    ("carrier", &["cv", "mothership"], Some(Size::Capital)),
    ("capital", &["cap", "heavie"], Some(Size::Capital)),
    ("freighter", &["transport"], Some(Size::Merchant)),
    ("dummy", &["dummie", "decoy"], None),
    ("bogey", &["bogie"], None),
    ("fighter", &["squadron", "group", "flight", "wing", "fightersquadron", "fightergroup"], None),
    ("torpedo", &["bomber", "torpedobomber", "torp"], None),
];

/// The words for the largest ships that there are, whatever their class.
const LARGEST: [&str; 5] = ["biggest", "largest", "big", "heaviest", "bigone"];

/// The keys that some words could be: as they stand, in the singular, and without a word like `ships`.
/// Each is followed by the usual class that it is another name for.
fn candidate_keys(written: &str) -> Vec<String> {
    const NOUNS: [&str; 6] = ["ship", "one", "fighter", "squadron", "group", "bogey"];
    let folded = fold(written);
    let singular = folded.strip_suffix('s').unwrap_or(&folded);
    let bare = NOUNS.iter().filter_map(|noun| singular.strip_suffix(noun));
    let forms = [folded.as_str(), singular].into_iter().chain(bare);
    let usual = |form: &str| {
        let class = CLASSES.iter().find(|(_, others, _)| others.contains(&form));
        [form, class.map_or(form, |(name, ..)| name)].map(String::from)
    };
    forms
        .filter(|form| !form.is_empty())
        .flat_map(usual)
        .collect()
}

/// The known units of a class, or failing any that `wanted` takes, of a size.
pub fn find<'v>(
    view: &'v View,
    written: &str,
    wanted: impl Fn(Contact) -> bool,
) -> Vec<Contact<'v>> {
    let is_wanted = |contact: &Contact| !contact.status.is_gone() && wanted(*contact);
    let of_size = |size: Option<Size>| {
        let ships = view
            .contacts()
            .filter(|ship| size.is_some() && ship.size == size);
        ships.filter(is_wanted).collect()
    };
    let of_key = |key: &String| -> Vec<Contact> {
        let of_class = at_places(view, directory(view).by_class.get(key));
        match of_class.filter(is_wanted).collect::<Vec<_>>() {
            found if !found.is_empty() => found,
            _ if LARGEST.contains(&key.as_str()) => of_size(
                view.contacts()
                    .filter(is_wanted)
                    .filter_map(|ship| ship.size)
                    .max(),
            ),
            _ => Size::EVERY
                .into_iter()
                .find(|size| size.word() == key)
                .map_or_else(Vec::new, |size| of_size(Some(size))),
        }
    };
    let mut found = candidate_keys(written).into_iter().map(|key| of_key(&key));
    found.find(|units| !units.is_empty()).unwrap_or_default()
}

pub(super) fn members<'v>(view: &'v View, written: &str) -> Vec<Contact<'v>> {
    find(view, written, |_| true)
}

/// Whether the words name a usual class, whether or not any such unit is known.
pub fn is_class(written: &str) -> bool {
    let is_usual = |key: &String| CLASSES.iter().any(|(name, ..)| name == key);
    candidate_keys(written).iter().any(is_usual)
}

/// The size that a ship of this class would show as a bogey.
pub fn size_of(written: &str) -> Option<Size> {
    let size = |key: &String| CLASSES.iter().find(|(name, ..)| name == key)?.2;
    candidate_keys(written).iter().find_map(size)
}

/// Whether the words mean any fighters at all.
pub fn is_fighters(written: &str) -> bool {
    candidate_keys(written)
        .iter()
        .take(4)
        .any(|key| key == "fighter")
}
