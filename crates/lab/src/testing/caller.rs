//! Asks one model, through the cache, with secrets masked.

use std::cell::{Cell, OnceCell, RefCell};
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use prompthone_core::internal::Masked;
use prompthone_router::{FailureKind, Limits, Pinned, Request, Stop};
use tokio::sync::Mutex;

use super::cache::{Cache, Entry, Key, Outcome};
use crate::Models;
use crate::request::Bill;

const DEFAULT_OUTPUT_TOKENS: u32 = 2048;

pub struct CallOptions {
    pub max_calls: usize,
    pub concurrency: usize,
    pub max_output_tokens: Option<u32>,
    pub temperature: Option<f64>,
    /// `None` reads and writes nothing.
    pub cache: Option<PathBuf>,
}

pub struct Caller<'m> {
    pub(super) model: Pinned<'m>,
    pub(super) options: CallOptions,
    cache: Option<Cache>,
    /// By the first byte of a key. Equal requests wait for each other, so that one run and the next agree.
    turns: Vec<Mutex<()>>,
    pub(super) cached: Cell<usize>,
    /// For every answer that was used, whether this run paid for it or an earlier one.
    pub(super) bill: RefCell<Bill>,
    cache_fault: OnceCell<String>,
}

/// A request as it is sent, and the means to read its answer.
pub(super) struct Question {
    pub(super) request: Request,
    masked: Masked,
}

impl Question {
    pub(super) fn new(system: &str, user: &str) -> Self {
        // Either message may name a secret that the other only repeats.
        let masked = Masked::answered(system, user);
        Self { request: Request::new(masked.text(), masked.mask(user)), masked }
    }

    pub(super) fn with(mut self, options: &CallOptions) -> Self {
        self.request.max_output_tokens = options.max_output_tokens.unwrap_or(DEFAULT_OUTPUT_TOKENS);
        self.request.is_cap_exact = options.max_output_tokens.is_some();
        self.request.temperature = options.temperature;
        self
    }
}

impl<'m> Caller<'m> {
    pub async fn new(models: &'m Models, options: CallOptions) -> Result<Self> {
        let pinned = models.router.pin(Limits { calls: options.max_calls, concurrency: options.concurrency }).await;
        Ok(Self {
            model: pinned.map_err(|failure| anyhow!("no model can be asked: {failure}"))?,
            cache: options.cache.clone().map(|folder| Cache { folder }),
            turns: (0..=u8::MAX).map(|_| Mutex::new(())).collect(),
            cached: Cell::new(0),
            bill: RefCell::default(),
            cache_fault: OnceCell::new(),
            options,
        })
    }

    /// Why some answers could not be kept.
    pub fn cache_fault(&self) -> Option<&str> {
        self.cache_fault.get().map(String::as_str)
    }

    /// Why no more calls are made.
    pub(super) fn stop(&self) -> Option<String> {
        self.model.stop().map(|stop| match stop {
            Stop::OutOfCalls => {
                format!("the limit of {} calls was reached; --max-calls raises it", self.options.max_calls)
            }
            Stop::Failing(failure) => format!("{}: {failure}", self.model.label()),
        })
    }

    pub(super) fn has_answer(&self, question: &Question, repeat: usize) -> bool {
        self.cache
            .as_ref()
            .and_then(|cache| cache.get(&Key::of(self.model.identity(), &question.request, repeat)))
            .is_some()
    }

    /// The answer, or why there is none. `None` if the run has stopped. Only an answer that `is_usable` is kept.
    pub(super) async fn ask(
        &self,
        question: &Question,
        repeat: usize,
        is_usable: impl Fn(&str) -> bool,
    ) -> Option<Result<String, String>> {
        let key = Key::of(self.model.identity(), &question.request, repeat);
        let _turn = match self.cache {
            Some(_) => Some(self.turns[usize::from(key.0[0])].lock().await),
            None => None,
        };
        let entry = match self.cache.as_ref().and_then(|cache| cache.get(&key)) {
            Some(entry) => {
                self.cached.set(self.cached.get() + 1);
                entry
            }
            None => {
                let (answer, billed_tokens) = self.model.ask(&question.request).await?;
                let outcome = match answer {
                    Ok(answer) if is_usable(&answer) => Outcome::Answer(answer),
                    Ok(_) => {
                        self.charge(billed_tokens);
                        return Some(Err("the reply is not in the form that was asked for".to_owned()));
                    }
                    Err(failure) if matches!(failure.kind, FailureKind::CutOff | FailureKind::Declined) => {
                        Outcome::Failure(failure.to_string())
                    }
                    Err(failure) => return Some(Err(failure.to_string())),
                };
                let entry = Entry { outcome, billed_tokens };
                self.keep(&key, &entry);
                entry
            }
        };
        self.charge(entry.billed_tokens);
        Some(match entry.outcome {
            Outcome::Answer(answer) => Ok(question.masked.restore(&answer)),
            Outcome::Failure(cause) => Err(cause),
        })
    }

    fn charge(&self, tokens: Option<u64>) {
        let mut bill = self.bill.borrow_mut();
        bill.tokens = bill.tokens.saturating_add(tokens.unwrap_or_default());
        bill.unreported_calls += usize::from(tokens.is_none());
    }

    pub(super) fn calls_left(&self) -> usize {
        self.options.max_calls.saturating_sub(self.model.spent().calls)
    }

    /// Whether the provider ended the run, and not its limit.
    pub fn has_failed(&self) -> bool {
        matches!(self.model.stop(), Some(Stop::Failing(_)))
    }

    fn keep(&self, key: &Key, entry: &Entry) {
        if let Some(cache) = &self.cache
            && let Err(error) = cache.put(key, entry)
        {
            self.cache_fault.get_or_init(|| format!("{}: {error}", cache.folder.display()));
        }
    }
}
