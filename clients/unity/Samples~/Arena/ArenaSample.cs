using System;
using System.Collections.Generic;
using UnityEngine;

namespace Lanyard.Samples
{
    /// <summary>Add this to any GameObject, run <c>lanyard serve arena</c> and press Play. It needs no assets.</summary>
    public sealed class ArenaSample : MonoBehaviour
    {
        private const float FieldSize = 32;

        public string address = "127.0.0.1:19621";
        public string playerName = "unity";

        private readonly LanyardClient client = new LanyardClient(ArenaMessages.Serializer);
        private LanDiscovery discovery;
        private List<Piece> pieces = new List<Piece>();
        private string status = "";
        private float rotation;

        private void Start()
        {
            Application.runInBackground = true;
#if !UNITY_WEBGL || UNITY_EDITOR
            discovery = new LanDiscovery();
#else
            discovery = null;
#endif
            client.On<Snapshot>(snapshot => pieces = snapshot.Pieces);
            client.LoggedIn += () => client.Send(new Join());
            client.Dropped += why => status = why.Reason + " Reconnecting...";
            client.Resumed += () => status = "";
            client.Disconnected += why => status = why.Reason;
            client.Refused += why => status = why.Reason;
            client.Noticed += notice => status = notice.Reason;
            client.BugReported += () => status = "The bug is reported.";
        }

        // Every handler above runs inside Poll, so it may touch Unity's objects.
        private void Update()
        {
            client.Poll();
            if (client.State == ClientState.Disconnected)
            {
                discovery?.Poll();
            }
        }

        // Without this, the server would keep the player's place, and their name, for two minutes.
        private void OnDestroy()
        {
            client.Disconnect();
            discovery?.Dispose();
        }

        private void OnGUI()
        {
            GUILayout.Label(status);
            if (client.State == ClientState.Disconnected)
            {
                ShowServers();
            }
            else
            {
                ShowControls();
                pieces.ForEach(Draw);
            }
        }

        private void ShowServers()
        {
            playerName = GUILayout.TextField(playerName);
            address = GUILayout.TextField(address);
            string chosen = GUILayout.Button("Connect") ? address : null;
            foreach (LanServer server in discovery?.Servers ?? Array.Empty<LanServer>())
            {
                chosen = GUILayout.Button(server.ToString()) ? server.Address : chosen;
            }
            if (chosen != null)
            {
                status = "";
                client.Connect(chosen, new Login(playerName));
            }
        }

        // Buttons work with both of Unity's input systems, and on phones.
        private void ShowControls()
        {
            GUILayout.Label($"Round trip: {client.RoundTrip?.TotalMilliseconds:0} ms");
            Steering("Up", 0, 1, 0);
            Steering("Down", 0, -1, 180);
            Steering("Left", -1, 0, -90);
            Steering("Right", 1, 0, 90);
            if (GUILayout.Button("Stop and throw"))
            {
                client.Send(new Steer { Rotation = rotation, Throws = true });
            }
            if (GUILayout.Button("Report a bug"))
            {
                client.ReportBug("Reported from the sample.");
            }
            if (GUILayout.Button("Join again"))
            {
                client.Send(new Join());
            }
        }

        private void Steering(string label, float x, float y, float degrees)
        {
            if (GUILayout.Button(label))
            {
                rotation = degrees;
                client.Send(new Steer { MoveX = x, MoveY = y, Rotation = rotation });
            }
        }

        private static void Draw(Piece piece)
        {
            float scale = Math.Min(Screen.width, Screen.height) / FieldSize;
            float left = Screen.width / 2f + (piece.X - 1) * scale;
            float top = Screen.height / 2f - (piece.Y + 1) * scale;
            GUI.Box(new Rect(left, top, 2 * scale, 2 * scale), piece.Label);
        }
    }
}
