//! A command for each call, and a flag for each field of its request.

use std::sync::LazyLock;

use clap::{Arg, ArgAction, Args, Command};
use ddz_client::LanguageOption;
use prost_reflect::{DescriptorPool, FieldDescriptor, FileDescriptor, Kind, MethodDescriptor, ServiceDescriptor};

use crate::request;

pub(crate) const SERVER: &str = "admin server";
const SIGNING: &str = "Calls are signed with the key in DDZ_ADMIN_KEY. Replies are printed as JSON.";

static SERVICE: LazyLock<ServiceDescriptor> = LazyLock::new(|| {
    let contracts = DescriptorPool::decode(ddz_proto::DESCRIPTORS).expect("the contracts were compiled");
    contracts.get_service_by_name("doudizhu.v1.AdminService").expect("the contracts have the admin service")
});

pub(crate) fn add_all(admin: Command) -> Command {
    let server = Arg::new(SERVER)
        .long("server")
        .env("DDZ_ADMIN_SERVER")
        .default_value("http://127.0.0.1:50070")
        .value_name("URL")
        .help("The server's --admin-listen, as http://HOST:PORT or https://HOST");
    LanguageOption::augment_args(Command::new("options"))
        .arg(server)
        .get_arguments()
        .fold(admin, |admin, option| admin.arg(option.clone().global(true).help_heading("Connection")))
        .subcommands(SERVICE.methods().map(|method| command(&method)))
        .arg_required_else_help(true)
        .subcommand_required(true)
        .after_help(SIGNING)
}

/// The call behind a command.
pub(crate) fn method(command: &str) -> Option<MethodDescriptor> {
    SERVICE.methods().find(|method| kebab_case(method.name()) == command)
}

fn command(method: &MethodDescriptor) -> Command {
    Command::new(kept(kebab_case(method.name())))
        .alias(kept(method.name()))
        .about(comment(&method.parent_file(), method.path()))
        .args(method.input().fields().map(|field| flag(&field)))
}

fn flag(field: &FieldDescriptor) -> Arg {
    let mut help = comment(&field.parent_file(), field.path());
    let flag = Arg::new(kept(field.name())).long(kept(field.name().replace('_', "-")));
    let flag = match field.kind() {
        Kind::Bool => flag.value_name("on|off").num_args(0..=1).default_missing_value("on"),
        Kind::String | Kind::Bytes => flag.value_name("TEXT"),
        Kind::Message(message) if message.name() == "Timestamp" => flag.value_name("2030-01-31T08:00:00Z"),
        Kind::Message(_) => flag.value_name("JSON"),
        Kind::Enum(choices) => {
            help += &format!(" [one of: {}]", request::choices(&choices));
            flag.value_name("NAME")
        }
        _ => flag.value_name("N").allow_negative_numbers(true),
    };
    if !field.is_list() {
        return flag.help(help);
    }
    let flag = flag.action(ArgAction::Append);
    match field.kind() {
        Kind::Message(_) => flag.help(help + " [repeat the flag for each]"),
        _ => flag.value_delimiter(',').help(help + " [separated by commas]"),
    }
}

/// The contract's comment on the item at `path`, as one line.
fn comment(file: &FileDescriptor, path: &[i32]) -> String {
    let mut locations = file.file_descriptor_proto().source_code_info.iter().flat_map(|source| &source.location);
    let text = locations.find(|location| location.path == path).map_or("", |location| location.leading_comments());
    text.split_whitespace().collect::<Vec<_>>().join(" ").trim_end_matches('.').to_owned()
}

fn kebab_case(name: &str) -> String {
    let hyphen = |(at, letter): (usize, char)| (at > 0 && letter.is_uppercase()).then_some('-');
    name.char_indices().flat_map(|letter| hyphen(letter).into_iter().chain(letter.1.to_lowercase())).collect()
}

/// clap takes names that live as long as the process.
fn kept(name: impl Into<String>) -> &'static str {
    name.into().leak()
}
