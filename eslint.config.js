import js from '@eslint/js';
import globals from 'globals';

const browserCode = ['client/**/*.js', 'golden/**/*.js', 'runtime/**/*.js'];

export default [
  { ignores: ['build/', '.deps/', '.cache/'] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'no-shadow': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  { files: browserCode, languageOptions: { globals: globals.browser } },
  // Tests and benchmarks run in Node, and hand functions to a page.
  { ignores: browserCode, languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
