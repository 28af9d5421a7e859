//! What all requests share. Losing it costs nothing but speed, so replicas need not know of each other.

use std::sync::Arc;

use prompthone_lab::Models;
use prompthone_project::settings::Settings;
use tokio::sync::Semaphore;

use super::access::Access;
use super::limits::Limits;
use super::metrics::Metrics;
use super::model_calls::ModelCalls;
use super::workers::Workers;

pub struct App {
    pub(super) access: Access,
    pub(super) settings: Settings,
    pub(super) models: Option<Arc<Models>>,
    pub(super) model_calls: Arc<ModelCalls>,
    pub(super) limits: Limits,
    pub(super) request_slots: Semaphore,
    pub(super) workers: Workers,
    pub(super) metrics: Metrics,
}

impl App {
    pub fn new(access: Access, settings: Settings, models: Option<Models>, limits: Limits) -> Self {
        Self {
            access,
            settings,
            models: models.map(Arc::new),
            model_calls: Arc::new(ModelCalls::new(limits)),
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
