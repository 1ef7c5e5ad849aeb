//! Sharing out the fleet's fire, so that ships are finished off and no shot is wasted on a wreck.

use super::courses::Table;
use super::search::exchange_of_fire;

/// Mean damage of so many times a ship's boxes is taken to destroy it for sure.
const SURE_KILL: f64 = 1.5;
/// The share of a ship's worth that comes only with its loss.
const KILL_SHARE: f64 = 0.5;

/// A gun that cannot reach one of these turns to the nearest enemy.
const MOST_TARGETS: usize = 3;

/// A target's place in the table, and the mean damage that it would take.
type Shot = (usize, f64);

impl Table<'_> {
    /// The mean damage that one of our ships can do to an enemy when guns next fire.
    pub(super) fn damage(&self, at: usize, enemy: usize) -> f64 {
        self.fire_between(at, enemy).0
    }

    /// The same from all of its nearby enemies together.
    pub(super) fn damage_to(&self, at: usize) -> f64 {
        let enemies = self.pieces[at].enemies.iter();
        enemies.map(|&enemy| self.fire_between(at, enemy).1).sum()
    }

    /// Whether the enemy bears on the ship as the two now stand.
    pub(super) fn could_hit(&self, enemy: usize, at: usize) -> bool {
        let (enemy, ship) = (&self.pieces[enemy], &self.pieces[at]);
        enemy
            .helm
            .battery
            .against(&enemy.unit.motion, ship.helm.battery, ship.unit.position())
            > 0.0
    }

    fn fire_between(&self, at: usize, enemy: usize) -> (f64, f64) {
        let (ship, enemy) = (&self.pieces[at], &self.pieces[enemy]);
        if !self.captain.view.moves_before_firing() {
            return exchange_of_fire(ship, &ship.unit.motion, enemy, &enemy.unit.motion);
        }
        enemy.ends.iter().fold((0.0, 0.0), |sum, (chance, theirs)| {
            let (dealt, taken) = exchange_of_fire(ship, &ship.course[0], enemy, theirs);
            (sum.0 + chance * dealt, sum.1 + chance * taken)
        })
    }

    /// For each ship of the table, its targets in order. Only ours have any.
    pub(super) fn share_out_fire(&self) -> Vec<Vec<usize>> {
        let shots: Vec<Vec<Shot>> = (0..self.pieces.len()).map(|at| self.shots(at)).collect();
        let mut chosen: Vec<Option<Shot>> = vec![None; shots.len()];
        let mut assigned = vec![0.0; shots.len()];
        let gain = |assigned: &[f64], &(enemy, damage): &Shot| {
            self.harm(enemy, assigned[enemy] + damage) - self.harm(enemy, assigned[enemy])
        };
        // Each ship in turn takes the best target, given the others' choices, until they settle.
        for _ in 0..3 {
            for (at, shots) in shots.iter().enumerate() {
                if let Some((enemy, damage)) = chosen[at] {
                    assigned[enemy] -= damage;
                }
                chosen[at] = shots
                    .iter()
                    .rev()
                    .copied()
                    .max_by(|a, b| gain(&assigned, a).total_cmp(&gain(&assigned, b)));
                if let Some((enemy, damage)) = chosen[at] {
                    assigned[enemy] += damage;
                }
            }
        }
        let list = |(mut shots, chosen): (Vec<Shot>, Option<Shot>)| {
            shots.retain(|&shot| Some(shot) != chosen);
            shots.sort_by(|a, b| gain(&assigned, b).total_cmp(&gain(&assigned, a)));
            chosen
                .into_iter()
                .chain(shots)
                .take(MOST_TARGETS)
                .map(|shot| shot.0)
                .collect()
        };
        shots.into_iter().zip(chosen).map(list).collect()
    }

    fn shots(&self, at: usize) -> Vec<Shot> {
        let enemies = self.pieces[at]
            .enemies
            .iter()
            .filter(|_| self.pieces[at].is_ours);
        enemies
            .map(|&enemy| (enemy, self.damage(at, enemy)))
            .filter(|shot| shot.1 > 0.0)
            .collect()
    }

    /// What so much mean damage costs the enemy. It grows fastest as a kill becomes likely, and
    /// hardly at all once one is sure.
    fn harm(&self, enemy: usize, damage: f64) -> f64 {
        let enemy = &self.pieces[enemy];
        let share = (damage / enemy.boxes / SURE_KILL).max(0.0);
        let (likely, bonus) = (share.min(1.0), KILL_SHARE);
        let kill = likely * likely * (3.0 - 2.0 * likely);
        enemy.worth * enemy.boxes * ((1.0 - bonus) * likely + bonus * kill + 0.05 * share)
    }
}
