//! Whether each provider that is switched on takes its key and lists its models.

use prompthone_project::config::{ConfigFiles, Layer};
use prompthone_project::settings::Resolver;
use prompthone_router::ProviderCheck;

use super::section::{Health, Section};
use crate::providers::ProviderArgs;

const TOP_TIER: u8 = 3;
const MAX_IDS_SHOWN: usize = 8;

pub(super) fn examine(config: &ConfigFiles, args: &ProviderArgs) -> Section {
    let mut section = Section::new("Providers");
    let Ok(resolver) = Resolver::new(config, Layer::default()) else {
        section.add("models", Health::Absent, "not checked, as the user's file cannot be read");
        return section;
    };
    match args.blocking_models(&resolver) {
        Err(error) => section.add_result("models", Err(error)),
        Ok(None) => section.add("models", Health::Absent, "none in use, so nothing leaves this machine"),
        Ok(Some(models)) => {
            models.check_providers().iter().for_each(|check| add(&mut section, check));
            if let Some(highest @ ..TOP_TIER) = models.health().iter().map(|model| model.tier).max() {
                section.add("models", Health::Warning, format_args!("prompts above tier {highest} get no model"));
            }
        }
    }
    section
}

fn add(
    section: &mut Section,
    ProviderCheck { provider, failure, key_works, listed, found, missing, .. }: &ProviderCheck,
) {
    if let Some(failure) = failure {
        section.add(provider, Health::Problem, failure);
    }
    if *key_works {
        section.add(provider, Health::Ok, "takes the key");
    }
    for id in found {
        section.add(provider, Health::Ok, format_args!("lists {id}"));
    }
    for id in missing {
        section.add(provider, Health::Problem, format_args!("does not list {id}; it has {}", some_of(listed)));
    }
}

fn some_of(ids: &[String]) -> String {
    match ids.split_at_checked(MAX_IDS_SHOWN) {
        Some((shown, rest)) if !rest.is_empty() => format!("{} and {} more", shown.join(", "), rest.len()),
        _ if ids.is_empty() => "none".to_owned(),
        _ => ids.join(", "),
    }
}
