//! Turns flags into a request.

use anyhow::{Context, anyhow, bail};
use clap::ArgMatches;
use ddz_client::{fold, harmless};
use prost_reflect::{DynamicMessage, EnumDescriptor, EnumValueDescriptor, FieldDescriptor, Kind, MessageDescriptor};
use serde_json::{Value, json};

pub(crate) fn from_flags(descriptor: &MessageDescriptor, flags: &ArgMatches) -> anyhow::Result<DynamicMessage> {
    let mut request = DynamicMessage::new(descriptor.clone());
    for field in descriptor.fields() {
        let Some(given) = flags.get_many::<String>(field.name()) else { continue };
        let read = || {
            let mut values = given.map(|text| value(&field, text)).collect::<anyhow::Result<Vec<_>>>()?;
            let value = if field.is_list() { values.into() } else { values.remove(0) };
            anyhow::Ok(DynamicMessage::deserialize(descriptor.clone(), json!({field.name(): value}))?)
        };
        let flag = field.name().replace('_', "-");
        let alone = read().map_err(|error| anyhow!("--{flag}: {}", harmless(&format!("{error:#}"))))?;
        request.set_field(&field, alone.get_field(&field).into_owned());
    }
    Ok(request)
}

/// One value of a flag in proto JSON.
fn value(field: &FieldDescriptor, text: &str) -> anyhow::Result<Value> {
    Ok(match field.kind() {
        Kind::String | Kind::Bytes => text.into(),
        Kind::Bool => match fold(text).as_str() {
            "on" | "true" | "yes" => true.into(),
            "off" | "false" | "no" => false.into(),
            _ => bail!("give on or off"),
        },
        Kind::Enum(all) => {
            let typed = fold(text).replace('_', "-");
            let is_meant =
                |choice: &EnumValueDescriptor| typed == short_name(choice) || typed == spelled(choice.name());
            all.values().find(is_meant).with_context(|| format!("give one of {}", choices(&all)))?.name().into()
        }
        Kind::Message(message) if message.package_name() != "google.protobuf" => {
            serde_json::from_str(text.trim_start_matches('\u{feff}')).context("give a JSON object")?
        }
        Kind::Message(_) => text.trim().into(),
        _ => fold(text).parse::<serde_json::Number>().ok().context("give a number")?.into(),
    })
}

/// The values of an enum as they are typed.
pub(crate) fn choices(all: &EnumDescriptor) -> String {
    let named = all.values().filter(|choice| !choice.name().ends_with("_UNSPECIFIED"));
    named.map(|choice| short_name(&choice)).collect::<Vec<_>>().join(", ")
}

/// `moderator` for `ROLE_MODERATOR`.
fn short_name(choice: &EnumValueDescriptor) -> String {
    let unspecified = choice.parent_enum().default_value();
    let prefix = unspecified.name().strip_suffix("UNSPECIFIED").unwrap_or_default();
    spelled(choice.name().strip_prefix(prefix).unwrap_or(choice.name()))
}

fn spelled(name: &str) -> String {
    name.to_lowercase().replace('_', "-")
}
