#nullable enable

using System;

namespace Ddz
{
    public sealed class ClientOptions
    {
        private static readonly Random Jitter = new();

        /// <summary>A player's token or an admin key.</summary>
        public string Token { get; set; } = "";

        /// <summary>
        /// Hears of each new token, so that you can save it. It runs in the SynchronizationContext in which the
        /// client was made, which in Unity and Godot is the main thread.
        /// </summary>
        public Action<string>? SaveToken { get; set; }

        /// <summary>"en" or "zh", for the messages of refusals.</summary>
        public string Language { get; set; } = "en";

        /// <summary>The pause before another try. It doubles with each failure in a row.</summary>
        public TimeSpan FirstPause { get; set; } = TimeSpan.FromMilliseconds(100);

        public TimeSpan LongestPause { get; set; } = TimeSpan.FromSeconds(2);

        /// <summary>How long a call or a first join is tried. A session that has joined never gives up.</summary>
        public TimeSpan RetryFor { get; set; } = TimeSpan.FromSeconds(15);

        public TimeSpan CallTimeout { get; set; } = TimeSpan.FromSeconds(30);

        /// <summary>A socket that owes a reply and says nothing for this long is opened again.</summary>
        public TimeSpan ReplyTimeout { get; set; } = TimeSpan.FromSeconds(10);

        public TimeSpan PingInterval { get; set; } = TimeSpan.FromSeconds(15);

        /// <summary>The jitter spreads out the clients of a replica that has died.</summary>
        internal TimeSpan PauseAfter(int failures)
        {
            var seconds = Math.Min(FirstPause.TotalSeconds * Math.Pow(2, failures), LongestPause.TotalSeconds);
            lock (Jitter) return TimeSpan.FromSeconds(seconds * (1 + Jitter.NextDouble()) / 2);
        }
    }
}
