//! Makes entities come and go in a move.

use super::aliases::{Aliases, set_aliased};

use super::family::{Family, follows_time};
use super::links::{self, Placement};
use super::roster::{Absentee, Members, RollCall, Roster};
use super::{bevy_ecs, despawned, hidden};
use alloc::vec::Vec;
use bevy_ecs::{entity::EntityHashSet, prelude::*};

/// It is carried out only when every type's past has had its turn, because each must see the
/// present untouched as it leaves it.
#[derive(Default)]
pub struct Turnover {
    leaving: Vec<(Entity, Family)>,
    arriving: Vec<(Entity, Absentee)>,
    /// The keys of the entities whose components may be those of any time.
    pub returning: EntityHashSet,
}

impl Turnover {
    /// Afterwards the aliases are those of the new time, though no entity has come or gone yet.
    pub fn plan(roll: RollCall, world: &mut World) -> Self {
        let mut leaving = Vec::new();
        for key in roll.leaving {
            let entity = world.resource::<Roster>().aliases.resolve(key);
            if follows_time(world, entity) {
                let family = Family::of(world, entity);
                family.members.iter().for_each(|&member| set_aliased(world, member, false));
                leaving.push((key, family));
            }
        }
        for (_, absentee) in &roll.arriving {
            match &absentee.members {
                Members::Hidden(members) => {
                    members.iter().for_each(|member| set_aliased(world, member.entity, true));
                }
                Members::Despawned(members) => {
                    members.iter().for_each(|member| member.reserve(world));
                }
            }
        }
        let arriving = roll.arriving.iter().map(|&(key, _)| key);
        let returning = arriving.chain(roll.marked_again).collect();
        Self { leaving, arriving: roll.arriving, returning }
    }

    /// Returns where the arrivals belong in the lists of their relationships.
    pub fn carry_out(&mut self, world: &mut World, aliases: &Aliases) -> Vec<Placement> {
        for (key, family) in self.leaving.drain(..) {
            // The game's observers may have despawned it as another left.
            if follows_time(world, family.members[0]) {
                let absentee = hidden::hide(world, family.members);
                world.resource_mut::<Roster>().keep(key, absentee);
            }
        }
        if self.arriving.is_empty() {
            return Vec::new();
        }
        for (_, Absentee { members, mut links }) in self.arriving.drain(..) {
            match members {
                Members::Hidden(members) => hidden::reveal(world, members, aliases),
                Members::Despawned(members) => {
                    despawned::revive(world, members, &mut links, aliases);
                }
            }
            world.resource_mut::<Roster>().waiting_links.append(&mut links);
        }
        links::restore_waiting(world, aliases)
    }
}
