//! Contact points, with the impulses that the solver starts its next step from.

use super::avian::collision::contact_types::PackedFeatureId;
use super::avian::prelude::*;
use super::dim::{self, SurfaceVelocity, Tangent, Vector};
use super::release;
use crate::Rewind;
use alloc::vec::Vec;

#[derive(Rewind)]
pub struct Manifold {
    /// Where it is in the solver's order, unless it makes no constraint.
    pub turn: Option<Turn>,
    #[rewind(delta)]
    normal: Vector,
    friction: f32,
    restitution: f32,
    surface_velocity: SurfaceVelocity,
    points: Vec<Point>,
}

#[derive(Rewind, Clone, Copy)]
pub struct Turn {
    pub color: u8,
    /// Its place in the overflow color. Order within any other makes no difference.
    pub place: u32,
}

#[derive(Rewind)]
struct Point {
    #[rewind(delta)]
    anchors: [Vector; 2],
    #[rewind(delta)]
    point: Vector,
    penetration: f32,
    base_penetration: f32,
    normal_impulse: f32,
    normal_speed: f32,
    warm_start: (f32, Tangent),
    features: [u32; 2],
}

impl Manifold {
    pub fn of(live: &ContactManifold) -> Self {
        Self {
            turn: None,
            normal: live.normal,
            friction: live.friction,
            restitution: live.restitution,
            surface_velocity: dim::surface_velocity(live),
            points: live.points.iter().map(Point::of).collect(),
        }
    }

    pub fn live(&self) -> ContactManifold {
        let mut live = ContactManifold::new(self.points.iter().map(Point::live), self.normal);
        live.friction = self.friction;
        live.restitution = self.restitution;
        dim::set_surface_velocity(&mut live, self.surface_velocity);
        live
    }
}

impl Point {
    fn of(live: &ContactPoint) -> Self {
        Self {
            anchors: [live.anchor1, live.anchor2],
            point: live.point,
            penetration: live.penetration,
            base_penetration: release::base_penetration(live),
            normal_impulse: live.normal_impulse,
            normal_speed: live.normal_speed,
            warm_start: (live.warm_start_normal_impulse, live.warm_start_tangent_impulse),
            features: [live.feature_id1.0, live.feature_id2.0],
        }
    }

    fn live(&self) -> ContactPoint {
        let [anchor1, anchor2] = self.anchors;
        let mut live = ContactPoint::new(anchor1, anchor2, self.point, self.penetration);
        release::set_base_penetration(&mut live, self.base_penetration);
        live.normal_impulse = self.normal_impulse;
        live.normal_speed = self.normal_speed;
        (live.warm_start_normal_impulse, live.warm_start_tangent_impulse) = self.warm_start;
        [live.feature_id1, live.feature_id2] = self.features.map(PackedFeatureId);
        live
    }
}
