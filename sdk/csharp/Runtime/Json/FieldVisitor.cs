#nullable enable

using System.Collections.Generic;
using System.Linq;

namespace Ddz.Json
{
    /// <summary>Reads a message's fields from a JSON object or writes them to it, so that it lists them once.</summary>
    internal sealed class FieldVisitor
    {
        private readonly Dictionary<string, object?> json;
        private readonly bool reading;

        public FieldVisitor(Dictionary<string, object?> json, bool reading) =>
            (this.json, this.reading) = (json, reading);

        /// <summary>A default is left out, since an older server refuses a field that it does not know.</summary>
        public T Plain<T>(string name, T value, Converter<T> converter)
        {
            if (reading) return Find(name) is { } found ? converter.Read(found) : value;
            var isDefault = value is "" or byte[] { Length: 0 } || EqualityComparer<T>.Default.Equals(value, default!);
            if (!isDefault) json[name] = converter.Write(value);
            return value;
        }

        public T? OptionalValue<T>(string name, T? value, Converter<T> converter) where T : struct
        {
            if (reading) return Find(name) is { } found ? converter.Read(found) : value;
            if (value is { } set) json[name] = converter.Write(set);
            return value;
        }

        public T? OptionalReference<T>(string name, T? value, Converter<T> converter) where T : class
        {
            if (reading) return Find(name) is { } found ? converter.Read(found) : value;
            if (value != null) json[name] = converter.Write(value);
            return value;
        }

        public void Repeated<T>(string name, List<T> values, Converter<T> converter)
        {
            if (reading && Find(name) is List<object?> items) values.AddRange(items.Select(v => converter.Read(v!)));
            if (!reading && values.Count > 0) json[name] = values.Select(v => (object?)converter.Write(v)).ToList();
        }

        public void Map<T>(string name, Dictionary<string, T> values, Converter<T> converter)
        {
            if (reading && Find(name) is Dictionary<string, object?> entries)
            {
                foreach (var entry in entries) values[entry.Key] = converter.Read(entry.Value!);
            }
            if (!reading && values.Count > 0)
            {
                json[name] = values.ToDictionary(entry => entry.Key, entry => (object?)converter.Write(entry.Value));
            }
        }

        private object? Find(string name) => json.TryGetValue(name, out var found) ? found : null;
    }
}
