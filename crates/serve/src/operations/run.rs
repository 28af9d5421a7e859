//! What each request computes.

use std::num::NonZeroU32;
use std::sync::Arc;

use anyhow::{Result, ensure};
use prompthone_core::{
    Candidate, CompileOptions, EnhanceOptions, Enhancement, Grade, Verdict, Verification, enhance, grade, verify,
};
use prompthone_lab::Models;
use prompthone_project::config::Layer;
use prompthone_project::results::check::Checked;
use prompthone_project::results::compile::Compiled;
use prompthone_project::results::count::Count;
use prompthone_project::results::diff::Diff;
use prompthone_project::results::refine::Refined;
use prompthone_project::settings::Settings;
use prompthone_router::Outlook;
use prompthone_tokens::{Counter, Encoding};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::abridged::{self, Abridged};
use super::progress::{Answer, Call, Failure, Progress};
use super::requests::{
    CheckRequest, ClassifyRequest, CompileRequest, CountRequest, DiffRequest, GradeRequest, RefineRequest,
    VerifyRequest,
};
use crate::compiler::Compiler;

pub(super) trait Request: DeserializeOwned + JsonSchema {
    type Reply: Serialize + JsonSchema + 'static;
    const CAN_CALL_MODEL: bool = false;
    /// Whether it has options that some prompts cannot meet.
    const CAN_BE_UNPROCESSABLE: bool = false;

    /// What it lays over the server's settings.
    fn layer(&self) -> Result<Layer>;
    fn run(self, settings: Settings, models: Option<Arc<Models>>) -> Result<Progress<Self::Reply>, Failure>;
}

impl Request for ClassifyRequest {
    type Reply = Enhancement;
    const CAN_CALL_MODEL: bool = true;

    fn layer(&self) -> Result<Layer> {
        Ok(Layer { language: self.language, ..Layer::default() })
    }

    fn run(self, settings: Settings, models: Option<Arc<Models>>) -> Result<Progress<Self::Reply>, Failure> {
        let (text, options) = (self.text, settings.enhance_options(&self.answers.unwrap_or_default()));
        let offline = enhance(&text, &options);
        let Some(models) = models.filter(|_| self.offline != Some(true)) else { return Ok(Progress::Ready(offline)) };
        Ok(Progress::NeedsModel(Call::new(outlook(&models, offline.tier), async move || {
            let reply = models.enhance(&text, &options, offline).await;
            Ok(Answer { from_model: reply.source != "offline", reply })
        })))
    }
}

impl Request for RefineRequest {
    type Reply = Abridged<Refined>;

    fn layer(&self) -> Result<Layer> {
        Ok(Layer {
            select: self.select.clone(),
            ignore: self.ignore.clone().unwrap_or_default(),
            language: self.language,
            strict: self.strict,
            unsafe_fixes: self.unsafe_fixes,
            ..counting(self.encoding.as_deref(), self.model.as_deref())?
        })
    }

    fn run(self, settings: Settings, _: Option<Arc<Models>>) -> Result<Progress<Self::Reply>, Failure> {
        let refined = Refined::new(&self.text, settings.refine(&self.text), &settings.counter);
        Ok(Progress::Ready(abridged::refinement(refined.map_err(Failure::Unprocessable)?)))
    }
}

impl Request for CheckRequest {
    type Reply = Abridged<Checked>;

    fn layer(&self) -> Result<Layer> {
        Ok(Layer {
            select: self.select.clone(),
            ignore: self.ignore.clone().unwrap_or_default(),
            language: self.language,
            strict: self.strict,
            ..counting(self.encoding.as_deref(), self.model.as_deref())?
        })
    }

    fn run(self, settings: Settings, _: Option<Arc<Models>>) -> Result<Progress<Self::Reply>, Failure> {
        Ok(Progress::Ready(abridged::check(Checked::new(&self.text, &settings).map_err(Failure::Unprocessable)?)))
    }
}

impl Request for CountRequest {
    type Reply = Count;

    fn layer(&self) -> Result<Layer> {
        counting(self.encoding.as_deref(), self.model.as_deref())
    }

    fn run(self, settings: Settings, _: Option<Arc<Models>>) -> Result<Progress<Self::Reply>, Failure> {
        Count::of(&self.text, &settings).map(Progress::Ready).map_err(Failure::Unprocessable)
    }
}

impl Request for VerifyRequest {
    type Reply = Abridged<Verification>;

    fn layer(&self) -> Result<Layer> {
        Ok(Layer { language: self.language, ..Layer::default() })
    }

    fn run(self, settings: Settings, _: Option<Arc<Models>>) -> Result<Progress<Self::Reply>, Failure> {
        Ok(Progress::Ready(abridged::verification(verify(&self.text, &self.candidate, &settings.verify_options()))))
    }
}

impl Request for DiffRequest {
    type Reply = Abridged<Diff>;

    fn layer(&self) -> Result<Layer> {
        Ok(Layer { language: self.language, ..counting(self.encoding.as_deref(), self.model.as_deref())? })
    }

    fn run(self, settings: Settings, _: Option<Arc<Models>>) -> Result<Progress<Self::Reply>, Failure> {
        let diff = Diff::new(&self.text, &self.candidate, &settings).map_err(Failure::Unprocessable)?;
        Ok(Progress::Ready(abridged::diff(diff)))
    }
}

impl Request for GradeRequest {
    type Reply = Abridged<Grade>;

    fn layer(&self) -> Result<Layer> {
        Ok(Layer { language: self.language, ..Layer::default() })
    }

    fn run(self, settings: Settings, _: Option<Arc<Models>>) -> Result<Progress<Self::Reply>, Failure> {
        Ok(Progress::Ready(abridged::grade(grade(&self.text, &self.answer, &settings.grade_options()))))
    }
}

impl Request for CompileRequest {
    type Reply = Abridged<Compiled>;
    const CAN_CALL_MODEL: bool = true;
    const CAN_BE_UNPROCESSABLE: bool = true;

    fn layer(&self) -> Result<Layer> {
        Ok(Layer { language: self.language, ..counting(self.encoding.as_deref(), self.model.as_deref())? })
    }

    fn run(self, settings: Settings, models: Option<Arc<Models>>) -> Result<Progress<Self::Reply>, Failure> {
        let mut options = CompileOptions::default();
        options.destination = self.destination.unwrap_or_default();
        options.stage = self.stage;
        options.answer_language = self.answer_language;
        options.use_candidate = self.use_candidate;
        options.accept_unverified = self.accept_unverified.unwrap_or_default();
        options.reuse = self.reuse.map_or(options.reuse, NonZeroU32::get);
        options.expected_output = self.expected_output;
        options.optimizer_tokens = self.optimizer_tokens.unwrap_or_default();
        let compiler = Compiler::new(Vec::new(), options, &settings).map_err(Failure::Unprocessable)?;

        let (text, supplied) = (self.text, self.candidate);
        let Some(models) = models else {
            let compilation = compiler.compile(&text, supplied.as_slice(), &settings);
            return Ok(Progress::Ready(abridged::compilation(compilation.map_err(Failure::Unprocessable)?)));
        };
        let tier = enhance(&text, &EnhanceOptions::default()).tier;
        Ok(Progress::NeedsModel(Call::new(outlook(&models, tier), async move || {
            let compiled = compiler.compile_with(&models, &text, supplied.as_slice(), &settings).await;
            let compiled = compiled.map_err(Failure::Unprocessable)?;
            let from_model = compiled.compilation.candidates.iter().any(is_sound_model_work);
            Ok(Answer { reply: abridged::compilation(compiled), from_model })
        })))
    }
}

fn counting(encoding: Option<&str>, model: Option<&str>) -> Result<Layer> {
    let encoding = encoding.map(str::parse::<Encoding>).transpose()?;
    ensure!(encoding.is_none() || model.is_none(), "set `encoding` or `model`, not both");
    Ok(Layer { encoding: encoding.map(Counter::from), model: model.map(str::to_owned), ..Layer::default() })
}

fn outlook(models: &Models, min_tier: u8) -> Outlook {
    let suitable = models.health().into_iter().filter(|model| model.tier >= min_tier);
    suitable.map(|model| model.outlook).max().unwrap_or(Outlook::PassedOver)
}

fn is_sound_model_work(candidate: &Candidate) -> bool {
    matches!(candidate.name.as_str(), "model" | "english") && candidate.verdict != Verdict::Violated
}
