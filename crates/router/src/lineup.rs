//! Merges a configuration with the presets into the models to try, in order.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use crate::config::{Config, ConfigError, ModelConfig, ProviderConfig};
use crate::model::Model;
use crate::provider::Provider;

#[derive(Deserialize)]
struct Presets {
    providers: BTreeMap<String, ProviderConfig>,
    tiers: Tiers,
}

#[derive(Deserialize)]
struct Tiers {
    models: Vec<ModelConfig>,
    spares: Vec<ModelConfig>,
}

pub(crate) fn lineup(config: &Config, variable: &dyn Fn(&str) -> Option<String>) -> Result<Vec<Model>, ConfigError> {
    let presets: Presets =
        toml::from_str(include_str!("../data/presets.toml")).map_err(|error| ConfigError(error.to_string()))?;
    let mut providers: BTreeMap<String, (Arc<Provider>, ProviderConfig)> = BTreeMap::new();
    let mut models = Vec::new();
    for model in chosen_models(config, &presets.tiers) {
        let (provider, defaults) = match providers.get(&model.provider) {
            Some(known) => known.clone(),
            None => {
                let settings = provider_settings(&model.provider, config, &presets)?;
                (Arc::new(Provider::new(&model.provider, &settings, variable)?), settings)
            }
        };
        models.push(Model::new(Arc::clone(&provider), &model, &defaults)?);
        providers.insert(model.provider, (provider, defaults));
    }
    models.sort_by_key(|model| model.tier);
    Ok(models)
}

fn provider_settings(name: &str, config: &Config, presets: &Presets) -> Result<ProviderConfig, ConfigError> {
    let (own, preset) = (config.providers.get(name).cloned(), presets.providers.get(name).cloned());
    if own.is_none() && preset.is_none() {
        let own_names = config.providers.keys().filter(|name| !presets.providers.contains_key(*name));
        let known: Vec<&str> = presets.providers.keys().chain(own_names).map(String::as_str).collect();
        return Err(ConfigError(format!("unknown provider `{name}`; choose from {}", known.join(", "))));
    }
    Ok(own.unwrap_or_default().over(preset.unwrap_or_default()))
}

fn chosen_models(config: &Config, presets: &Tiers) -> Vec<ModelConfig> {
    let switched_on = config.switched_on();
    let of = |models: &[ModelConfig], name: &str| -> Vec<ModelConfig> {
        models.iter().filter(|model| model.provider == name).cloned().collect()
    };
    let (mut chosen, mut spares) = (Vec::new(), Vec::new());
    if config.only.is_empty() {
        chosen.extend(config.models.iter().filter(|model| switched_on.contains(&&*model.provider)).cloned());
    }
    for (position, &choice) in switched_on.iter().enumerate() {
        if switched_on.iter().take(position).any(|&earlier| earlier == choice) {
            continue;
        }
        let (own, preset) = (of(&config.models, choice), of(&presets.models, choice));
        if let Some((name, id)) = choice.split_once('/') {
            let known = [&config.models, &presets.models, &presets.spares].into_iter().flat_map(|all| of(all, name));
            let settings = known.into_iter().find(|model| model.id.as_deref() == Some(id)).unwrap_or_default();
            // A model that is asked for by name takes every request.
            chosen.push(ModelConfig { provider: name.to_owned(), id: Some(id.to_owned()), tier: None, ..settings });
        } else if !own.is_empty() {
            chosen.extend(own.into_iter().filter(|_| !config.only.is_empty()));
        } else if preset.is_empty() {
            chosen.push(ModelConfig { provider: choice.to_owned(), ..ModelConfig::default() });
        } else {
            chosen.extend(preset);
            spares.extend(of(&presets.spares, choice));
        }
    }
    spares.retain(|spare| chosen.iter().all(|model| model.tier != spare.tier));
    chosen.extend(spares);
    chosen
}
