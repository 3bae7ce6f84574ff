import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['target/', 'data/', 'demo-data/', '.cache/'] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'no-shadow': 'error',
      'no-var': 'error',
      'object-shorthand': 'error',
      'prefer-const': 'error',
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
          property,
          message: 'Build elements with h(), so that what people write stays text.',
        })),
      ],
    },
  },
  { files: ['webroot/js/**'], languageOptions: { globals: globals.browser } },
  { files: ['webroot/sw.js'], languageOptions: { globals: globals.serviceworker } },
  // Tests run in Node and hand functions to the page.
  { files: ['src/test/browser/**'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
