#nullable enable

using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text.RegularExpressions;

namespace Ddz.Json
{
    /// <summary>Reads and writes the values of one kind of field.</summary>
    internal sealed class Converter<T>
    {
        public Converter(Func<object, T> read, Func<T, object> write) => (Read, Write) = (read, write);

        public Func<object, T> Read { get; }
        public Func<T, object> Write { get; }
    }

    /// <summary>The proto3 JSON form of each kind of field.</summary>
    internal static class Converters
    {
        private static readonly CultureInfo Plain = CultureInfo.InvariantCulture;

        public static readonly Converter<bool> Bool = new(json => (bool)json, value => value);
        public static readonly Converter<string> String = new(json => (string)json, value => value);
        public static readonly Converter<byte[]> Bytes = new(
            json => Convert.FromBase64String((string)json), Convert.ToBase64String);
        public static readonly Converter<double> Double = new(json => Convert.ToDouble(json, Plain), value => value);
        public static readonly Converter<int> Int32 = new(json => Convert.ToInt32(json, Plain), value => value);
        public static readonly Converter<uint> UInt32 = new(json => Convert.ToUInt32(json, Plain), value => value);
        public static readonly Converter<long> Int64 = new(
            json => Convert.ToInt64(json, Plain), value => value.ToString(Plain));
        public static readonly Converter<ulong> UInt64 = new(
            json => Convert.ToUInt64(json, Plain), value => value.ToString(Plain));
        public static readonly Converter<Dictionary<string, object?>> Struct = new(
            json => (Dictionary<string, object?>)json, value => value);

        public static readonly Converter<DateTimeOffset> Timestamp = new(
            json => DateTimeOffset.Parse((string)json, Plain), value => value.UtcDateTime.ToString("O", Plain));

        public static readonly Converter<TimeSpan> Duration = new(
            json => TimeSpan.FromSeconds(double.Parse(((string)json).TrimEnd('s'), Plain)),
            value => value.TotalSeconds.ToString("0.#######", Plain) + "s");

        public static Converter<T> Message<T>() where T : Message, new() =>
            new(json => Ddz.Message.Read<T>(json), value => value.Write());

        /// <summary>A value that a newer server has added is read as Unspecified.</summary>
        public static Converter<T> Enum<T>(string prefix) where T : struct, Enum => new(
            json =>
            {
                var name = Regex.Replace(Convert.ToString(json, Plain), $"^{prefix}|_", "");
                return System.Enum.TryParse<T>(name, ignoreCase: true, out var value) ? value : default;
            },
            value => Convert.ToInt32(value, Plain));
    }
}
