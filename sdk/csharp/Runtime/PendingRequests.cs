#nullable enable

using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Threading.Tasks;
using Ddz.V1;

namespace Ddz
{
    /// <summary>The requests of a session that have no reply yet, and the rules on sending them again.</summary>
    internal sealed class PendingRequests
    {
        private readonly List<Pending> all = new();
        private long count;

        public bool IsLeaving => all.Any(pending => pending.Request.Leave != null);

        public Task<PlayResponse> Add(PlayRequest request, string commitment)
        {
            var pending = new Pending(Message.Copy(request)) { Commitment = commitment };
            pending.Request.RequestId = (++count).ToString(CultureInfo.InvariantCulture);
            all.Add(pending);
            return pending.Reply.Task;
        }

        /// <summary>
        /// Before the join is answered only a leave goes, which cancels a quick match.
        /// Entropy proves nothing unless it is sent after the commitment is known.
        /// </summary>
        public void SendWhatIsDue(PlaySocket socket, bool atTable, string commitment)
        {
            foreach (var pending in all.Where(pending => !pending.Sent))
            {
                var request = pending.Request;
                if ((!atTable && request.Leave == null) || (request.Ready == true && commitment == "")) continue;
                (pending.Sent, pending.Commitment) = (true, commitment);
                socket.Send(request);
            }
        }

        /// <summary>Gives the request that was answered, if it is one of these.</summary>
        public PlayRequest? Answer(PlayResponse response)
        {
            var pending = Take(pending => pending.Request.RequestId == response.RequestId).FirstOrDefault();
            if (response.Refused is { } refusal) pending?.Reply.SetException(new RefusedException(refusal));
            else pending?.Reply.SetResult(response);
            return pending?.Request;
        }

        public void ConnectionLost(RefusedException cause)
        {
            // A request that is too large would end the next connection too.
            if (cause.Code == StatusCode.ResourceExhausted) Fail(one => one.Sent && one.Request.Leave == null, cause);
            // The server does nothing for an expired token, so then even chat can be sent again.
            var sentMayHaveWorked = cause.Reason != "TOKEN_EXPIRED";
            var unsure = RefusedException.Unreachable("the connection broke, and the request may have taken effect");
            Fail(pending => pending.Sent && sentMayHaveWorked && !IsRepeatable(pending.Request), unsure);
            all.ForEach(pending => pending.Sent = false);
        }

        /// <summary>
        /// A ready answers one commitment. After a restored backup, a turn's number may come to mean another turn.
        /// </summary>
        public void DropOutdated(Joined joined, long lastSeq)
        {
            var now = joined.Commitment;
            var movedOn = RefusedException.Cancelled("the table has moved on since that request");
            Fail(old => old.Request.Ready == true && old.Commitment != "" && old.Commitment != now, movedOn);
            Fail(old => old.Request.Act != null && joined.Seq < lastSeq, movedOn);
        }

        public void End(Exception cause)
        {
            Fail(pending => pending.Request.Leave == null, cause);
            Take(_ => true).ForEach(leave => leave.Reply.SetResult(new PlayResponse { Accepted = new Accepted() }));
        }

        /// <summary>An act that names its turn happens once at most, and the others set a state or only ask.</summary>
        private static bool IsRepeatable(PlayRequest request) => request.Act != null
            ? request.Turn != 0
            : request.Hint != null || request.Ready != null || request.Trustee != null || request.Leave != null;

        private void Fail(Predicate<Pending> which, Exception cause) =>
            Take(which).ForEach(pending => pending.Reply.SetException(cause));

        private List<Pending> Take(Predicate<Pending> which)
        {
            var taken = all.FindAll(which);
            all.RemoveAll(which);
            return taken;
        }

        private sealed class Pending
        {
            public Pending(PlayRequest request) => Request = request;

            public PlayRequest Request { get; }

            public TaskCompletionSource<PlayResponse> Reply { get; } =
                new(TaskCreationOptions.RunContinuationsAsynchronously);

            /// <summary>On the present socket.</summary>
            public bool Sent { get; set; }

            /// <summary>The one that a ready answers.</summary>
            public string Commitment { get; set; } = "";
        }
    }
}
