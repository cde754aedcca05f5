// What browsers have and TypeScript's own declarations lack.

declare const CompressionStream: new (format: string) => GenericTransformStream;
declare const DecompressionStream: new (format: string) => GenericTransformStream;

declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: Function): void;
