//! `hone serve`

use std::net::{AddrParseError, IpAddr, Ipv4Addr, SocketAddr};
use std::num::{NonZeroU8, NonZeroU16, NonZeroU32};

use anyhow::Result;
use prompthone_project::config::{ConfigFiles, Layer};
use prompthone_project::settings::Resolver;
use prompthone_serve::server::{self, Access, App, Limits};
use tracing::level_filters::LevelFilter;

use crate::providers::ProviderArgs;
use crate::status::Status;
use crate::{log, output};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Listen on this address; any but loopback needs a bearer token in HONE_SERVE_TOKEN
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = parse_address)]
    host: IpAddr,
    /// Listen on this port, or with 0 on any free one
    #[arg(long, default_value_t = 7468)]
    port: u16,
    /// Also answer requests for this host name (repeatable)
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// How much to log: `off`, `error`, `warn`, `info` or `debug` (every request)
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    log: LevelFilter,
    #[command(flatten)]
    providers: ProviderArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
struct LimitArgs {
    /// Prompts being read, queued or answered at once; more get 429
    #[arg(long, value_name = "N", default_value = "256")]
    max_requests: NonZeroU16,
    /// Open connections; more wait to be accepted
    #[arg(long, value_name = "N", default_value = "900")]
    max_connections: NonZeroU16,
    /// The time that a client gets to send its headers, to send its body, and to go on reading a reply
    #[arg(long, value_name = "MS", default_value = "10000")]
    client_timeout_ms: NonZeroU32,
    /// Model calls at once; a request that needs one more gets 429
    #[arg(long, value_name = "N", default_value = "8")]
    max_model_calls: NonZeroU8,
    /// Model calls in any one minute; a request that needs one more gets 429
    #[arg(long, value_name = "N", default_value = "60")]
    model_calls_per_minute: NonZeroU16,
    /// How long a model's answer is kept for repeats
    #[arg(long, value_name = "SECONDS", default_value = "300")]
    cache_seconds: u32,
}

impl From<LimitArgs> for Limits {
    fn from(args: LimitArgs) -> Self {
        Self {
            max_requests: args.max_requests,
            max_connections: args.max_connections,
            client_timeout_ms: args.client_timeout_ms,
            max_model_calls: args.max_model_calls,
            model_calls_per_minute: args.model_calls_per_minute,
            cache_seconds: args.cache_seconds,
        }
    }
}

pub(super) fn run(args: Args, config: &ConfigFiles) -> Result<Status> {
    let access = Access::new(args.host, args.allow_host, server::token_from_environment()?)?;
    let resolver = Resolver::new(config, Layer::default())?;
    let settings = resolver.settings_for(None)?.without_files();
    let models = args.providers.models(&resolver)?;
    log::start(args.log)?;
    let app = App::new(access, settings, models, args.limits.into());
    server::run(SocketAddr::new(args.host, args.port), app, |address| {
        output::tolerate_closed_pipe(output::print_styled(&format!("Listening on http://{address}\n")))
    })?;
    Ok(Status::Fine)
}

fn parse_address(host: &str) -> Result<IpAddr, AddrParseError> {
    if host == "localhost" { Ok(Ipv4Addr::LOCALHOST.into()) } else { host.parse() }
}
