//! Flags whose values form one list, in the order in which they were typed.

use clap::{Arg, ArgAction, ArgMatches, Command};

/// A value that several flags can give.
pub(crate) trait FromFlags: Clone + Send + Sync + 'static {
    /// The value parser of each must yield `Self`.
    fn flags() -> Vec<Arg>;
}

/// Written by hand, since clap's derive keeps a list for each flag and loses the order between them.
pub(crate) struct Ordered<T>(pub(crate) Vec<T>);

impl<T: FromFlags> clap::Args for Ordered<T> {
    fn augment_args(command: Command) -> Command {
        command.args(T::flags().into_iter().map(|flag| flag.action(ArgAction::Append)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<T: FromFlags> clap::FromArgMatches for Ordered<T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut placed: Vec<(usize, &T)> = Vec::new();
        for flag in T::flags() {
            let id = flag.get_id().as_str();
            placed.extend(matches.indices_of(id).into_iter().flatten().zip(matches.get_many(id).into_iter().flatten()));
        }
        placed.sort_by_key(|(place, _)| *place);
        Ok(Self(placed.into_iter().map(|(_, value)| value.clone()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
