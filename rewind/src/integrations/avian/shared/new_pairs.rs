//! The broad phase finds pairs in an order that depends on the shape of its trees. Sorting them
//! spares recording the trees, which would cost more than the bodies do.

use super::avian::collider_tree::ColliderTreeProxyKey;
use super::avian::prelude::*;
use super::bevy_app::App;
use super::bevy_ecs::{self, prelude::*};
use super::colliders::rank;
use alloc::vec::Vec;

/// How many waking pairs there were before this step's broad phase.
#[derive(Resource, Default)]
struct KnownPairs(usize);

pub fn build(app: &mut App) {
    let count = |mut known: ResMut<KnownPairs>, graph: Res<ContactGraph>| {
        known.0 = graph.active_pairs().len();
    };
    let systems = (
        count.in_set(BroadPhaseSystems::First),
        sort.after(BroadPhaseSystems::CollectCollisions).before(BroadPhaseSystems::Last),
    );
    app.init_resource::<KnownPairs>().add_systems(PhysicsSchedule, systems.ambiguous_with_all());
}

fn sort(
    known: Res<KnownPairs>,
    mut graph: ResMut<ContactGraph>,
    keys: Query<&ColliderTreeProxyKey>,
) {
    let mut new = Vec::new();
    while let Some(pair) = graph.active_pairs().get(known.0..).and_then(<[_]>::last).cloned()
        && let Some(edge) = graph.remove_edge(pair.collider1, pair.collider2)
    {
        new.push((edge, pair));
    }
    let rank = |collider| keys.get(collider).ok().copied().map(rank);
    new.sort_by_cached_key(|(edge, _)| [edge.collider1, edge.collider2].map(rank));
    for (edge, found) in new {
        graph.add_edge_with(edge, |pair| {
            let id = pair.contact_id;
            pair.clone_from(&found);
            pair.contact_id = id;
        });
    }
}
