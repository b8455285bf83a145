// Plays one game against two bots: dotnet run -- ADDRESS...
using System.Linq;
using Ddz;
using Ddz.V1;
using static System.Console;

var table = new CreateTableRequest { Bots = 2, Options = new() { BotDelayMs = 200 } };
using var session = new Client(args).Join(new() { GuestName = "csharp", Create = table, WaitForReady = true });
await session.ReadyAsync();
await foreach (var update in session)
{
    if (update is Turn turn) await turn.ActAsync((await turn.HintsAsync())[0]); // Put your own strategy here.
    if (update is Acted acted) WriteLine($"{session.Seq} seat {acted.Seat} {acted.Action?.Play ?? "bids"}");
    if (update is Settled settled)
    {
        WriteLine($"game {settled.GameId} {string.Join(" ", settled.Scores.Select(score => score.Delta))}");
        await session.LeaveAsync();
    }
}
