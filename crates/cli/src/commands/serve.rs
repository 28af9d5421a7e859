//! `hone serve`

use std::net::{AddrParseError, IpAddr, Ipv4Addr, SocketAddr};

use anyhow::Result;
use tracing::level_filters::LevelFilter;

use crate::config::{ConfigArgs, Layer};
use crate::log;
use crate::models::{Models, ProviderArgs};
use crate::server::{self, Access, App, Limits};
use crate::settings::Resolver;
use crate::status::Status;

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
    limits: Limits,
}

pub(super) fn run(args: Args, config: &ConfigArgs) -> Result<Status> {
    let access = Access::new(args.host, args.allow_host, server::token_from_environment()?)?;
    let resolver = Resolver::new(config, Layer::default())?;
    let settings = resolver.settings_for(None)?.without_files();
    let models = Models::from_settings(&resolver, &args.providers)?;
    log::start(args.log)?;
    server::run(SocketAddr::new(args.host, args.port), App::new(access, settings, models, args.limits))?;
    Ok(Status::Fine)
}

fn parse_address(host: &str) -> Result<IpAddr, AddrParseError> {
    if host == "localhost" { Ok(Ipv4Addr::LOCALHOST.into()) } else { host.parse() }
}
