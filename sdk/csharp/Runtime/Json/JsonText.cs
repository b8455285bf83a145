#nullable enable

using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Ddz.Json
{
    /// <summary>
    /// JSON as dictionaries, lists, strings, doubles, booleans and null.
    /// Unity ships no JSON library that reads maps or tells a missing field from zero.
    /// </summary>
    internal sealed class JsonText
    {
        private const int MaxDepth = 64;
        private const string Escaped = "\"\\/bfnrt";
        private const string Unescaped = "\"\\/\b\f\n\r\t";

        private readonly string text;
        private int at;

        private JsonText(string text) => this.text = text;

        /// <exception cref="FormatException">The text is not JSON.</exception>
        public static object? Parse(string text)
        {
            var parser = new JsonText(text);
            var value = parser.ReadValue(0);
            parser.SkipSpace();
            return parser.at == text.Length ? value : throw parser.Unexpected();
        }

        public static string Format(object? value) => Write(new StringBuilder(), value).ToString();

        private static StringBuilder Write(StringBuilder output, object? value)
        {
            var separator = "";
            switch (value)
            {
                case null:
                    return output.Append("null");
                case bool flag:
                    return output.Append(flag ? "true" : "false");
                case string text:
                    output.Append('"');
                    foreach (var c in text)
                    {
                        if (c < ' ' || c == '"' || c == '\\') output.Append("\\u" + ((int)c).ToString("x4", null));
                        else output.Append(c);
                    }
                    return output.Append('"');
                case Dictionary<string, object?> members:
                    output.Append('{');
                    foreach (var member in members)
                    {
                        Write(Write(output.Append(separator), member.Key).Append(':'), member.Value);
                        separator = ",";
                    }
                    return output.Append('}');
                case List<object?> items:
                    output.Append('[');
                    foreach (var item in items)
                    {
                        Write(output.Append(separator), item);
                        separator = ",";
                    }
                    return output.Append(']');
                default:
                    var number = Convert.ToDouble(value, CultureInfo.InvariantCulture);
                    return output.Append(number.ToString("R", CultureInfo.InvariantCulture));
            }
        }

        private object? ReadValue(int depth)
        {
            if (depth > MaxDepth) throw Unexpected();
            if (Take("\"")) return ReadRestOfString();
            if (Take("true")) return true;
            if (Take("false")) return false;
            if (Take("null")) return null;
            if (Take("["))
            {
                var items = new List<object?>();
                ReadUntil("]", () => items.Add(ReadValue(depth + 1)));
                return items;
            }
            if (Take("{"))
            {
                var members = new Dictionary<string, object?>();
                ReadUntil("}", () =>
                {
                    var name = Take("\"") ? ReadRestOfString() : throw Unexpected();
                    members[name] = Take(":") ? ReadValue(depth + 1) : throw Unexpected();
                });
                return members;
            }
            var start = at;
            while (at < text.Length && "+-.0123456789eE".Contains(text[at])) at++;
            var digits = text.AsSpan(start, at - start);
            return double.TryParse(digits, NumberStyles.Float, CultureInfo.InvariantCulture, out var number)
                ? number
                : throw Unexpected();
        }

        private void ReadUntil(string end, Action readOne)
        {
            if (Take(end)) return;
            do readOne();
            while (Take(","));
            if (!Take(end)) throw Unexpected();
        }

        private string ReadRestOfString()
        {
            var value = new StringBuilder();
            for (var c = Next(); c != '"'; c = Next())
            {
                if (c == '\\') c = ReadEscape();
                value.Append(c);
            }
            return value.ToString();
        }

        private char ReadEscape()
        {
            var c = Next();
            if (c != 'u') return Escaped.Contains(c) ? Unescaped[Escaped.IndexOf(c)] : throw Unexpected();
            var digits = new string(new[] { Next(), Next(), Next(), Next() });
            return (char)int.Parse(digits, NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture);
        }

        private char Next() => at < text.Length ? text[at++] : throw Unexpected();

        private bool Take(string token)
        {
            SkipSpace();
            if (string.CompareOrdinal(text, at, token, 0, token.Length) != 0) return false;
            at += token.Length;
            return true;
        }

        private void SkipSpace()
        {
            while (at < text.Length && char.IsWhiteSpace(text[at])) at++;
        }

        private FormatException Unexpected() => new FormatException($"this is not JSON, at character {at}");
    }
}
