//! What all requests share. Losing it costs nothing but speed, so replicas need not know of each other.

use tokio::sync::Semaphore;

use super::access::Access;
use super::limits::Limits;
use super::metrics::Metrics;
use super::workers::Workers;
use crate::settings::Settings;

pub(crate) struct App {
    pub(super) access: Access,
    pub(super) settings: Settings,
    pub(super) limits: Limits,
    pub(super) request_slots: Semaphore,
    pub(super) workers: Workers,
    pub(super) metrics: Metrics,
}

impl App {
    pub(crate) fn new(access: Access, settings: Settings, limits: Limits) -> Self {
        Self {
            access,
            settings,
            limits,
            request_slots: Semaphore::new(limits.max_requests.get().into()),
            workers: Workers::one_per_core(),
            metrics: Metrics::default(),
        }
    }

    pub(super) fn requests_in_flight(&self) -> usize {
        usize::from(self.limits.max_requests.get()) - self.request_slots.available_permits()
    }
}
