// Recording one answer, and explaining why the microphone cannot be used.

const LONGEST_MS = 45_000; // safely within the service's limit
const EXPLANATIONS = {
  NotAllowedError:
    "The microphone is blocked. Click the icon beside the address, allow the microphone, then press Record again.",
  NotFoundError: "No microphone was found. Plug one in, then press Record again.",
  NotReadableError: "Another program is using the microphone. Close it, then press Record again.",
};

/** Start recording. Returns `stop`, and `finished`, a promise of the audio. */
export async function startRecording() {
  if (!navigator.mediaDevices || !window.MediaRecorder) {
    throw new Error("Browsers allow the microphone only on an https:// address or on localhost. Tell your teacher.");
  }
  const stream = await navigator.mediaDevices.getUserMedia({ audio: { channelCount: 1 } }).catch((error) => {
    throw new Error(EXPLANATIONS[error.name] ?? `The microphone could not be started (${error.name}).`);
  });
  const recorder = new MediaRecorder(stream);
  const stop = () => recorder.state === "inactive" || recorder.stop();
  const timer = setTimeout(stop, LONGEST_MS);
  const finished = new Promise((resolve) => {
    recorder.ondataavailable = ({ data }) => {
      clearTimeout(timer);
      stream.getTracks().forEach((track) => track.stop());
      resolve(data);
    };
  });
  recorder.start();
  return { stop, finished };
}
