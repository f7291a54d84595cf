// Recording one answer, and explaining why the microphone cannot be used.

import { SpeechEnd } from "./speech-end.js";
import { Trouble } from "./trouble.js";

const LONGEST_MS = 45_000; // safely within the service's limit
const FRAME_MS = 50;
const QUIETEST_SHOWN_DB = -60;
const EXPLANATIONS = {
  NotAllowedError:
    "The microphone is blocked. Click the icon beside the address, allow the microphone, then press Record again.",
  NotFoundError: "No microphone was found. Plug one in, then press Record again.",
  NotReadableError: "Another program is using the microphone. Close it, then press Record again.",
};

function levelOf(analyser) {
  const samples = new Float32Array(analyser.fftSize);
  analyser.getFloatTimeDomainData(samples);
  return 10 * Math.log10(1e-12 + samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);
}

/**
 * Start recording, and call `onLevel` with levels from 0 to 1 until it stops, by itself or through `stop`.
 * `finished` is a promise of the audio, or of null if the microphone gave nothing at all.
 */
export async function startRecording(onLevel) {
  if (!navigator.mediaDevices || !window.MediaRecorder) {
    throw new Trouble("This browser does not allow the microphone here. Tell your teacher, or type your answer.");
  }
  const context = new AudioContext(); // during the tap, or Safari keeps it silent
  const stream = await navigator.mediaDevices.getUserMedia({ audio: { channelCount: 1 } }).catch((error) => {
    context.close();
    throw new Trouble(`${EXPLANATIONS[error.name] ?? "The microphone could not be started."} Or type your answer.`);
  });
  const [recorder, analyser, speech] = [new MediaRecorder(stream), context.createAnalyser(), new SpeechEnd()];
  const source = context.createMediaStreamSource(stream);
  source.connect(analyser);
  const stop = () => recorder.state === "inactive" || recorder.stop();
  let measured = performance.now();
  const meter = setInterval(() => {
    const [level, ms] = [levelOf(analyser), performance.now() - measured];
    measured += ms;
    if (context.state !== "running") return; // its silence would say nothing about the microphone
    speech.add(level, Math.min(ms, 2 * FRAME_MS)); // of a longer gap, most was not heard
    onLevel(1 - level / QUIETEST_SHOWN_DB);
    if (speech.isOver) stop();
  }, FRAME_MS);
  const timer = setTimeout(stop, LONGEST_MS);
  const finished = new Promise((resolve) => {
    recorder.ondataavailable = ({ data }) => {
      clearInterval(meter);
      clearTimeout(timer);
      source.disconnect();
      context.close();
      stream.getTracks().forEach((track) => track.stop());
      resolve(data.size ? data : null);
    };
  });
  recorder.start();
  return { stop, finished };
}
